export const OVERVIEW = `Finds provider mistakes in Pulumi programs before they replace or wedge infrastructure.

Usage:
  safe-providers init [--github] [--gitlab] [--pre-commit]
  safe-providers check [path...] [--config FILE] [--format text|json|sarif|github|gitlab]
                       [--since REF] [--policy NAME]... [--quiet] [--update-baseline [--one-file]]
  safe-providers why [--stack NAME] [--input FILE] [--format text|json|markdown]
                     [--fail-on risky|any|never] [-- PREVIEW_FLAGS...]
  safe-providers run [--config FILE] PULUMI_ARGS...
  safe-providers survey [path...] [--stack NAME] [--config FILE] [--format text|json|markdown]
  safe-providers pin [path...] [--stack NAME] [--accounts] [--write] [--all-contexts]
  safe-providers explain [POLICY]
  safe-providers validate-config FILE
  safe-providers doctor [--stack NAME]

Commands:
  init             Write a starting config, and on request a CI job or a commit hook.
  check            Check projects and source files. It needs no credentials and runs none of your code.
  why              Run a preview, and give the root cause of every replacement and deletion in it.
  run              Run \`pulumi\` with the guard on, for \`refresh\` and \`destroy\` too.
  survey           Rank stacks by how their files and their state differ. It uses your \`pulumi\` and login.
  pin              Pin each stack's config to where it is deployed.
  explain          Show a policy's page, or list the policies.
  validate-config  Check a policy config for mistakes that Pulumi lets pass.
  doctor           Check this machine's proxy settings and Pulumi CLI, and compare this shell with a stack.

Options:
  -h, --help       Show this help, or a command's.
  -v, --version    Show the version.
`;

export const HELP = {
  init: `Usage: safe-providers init [--github] [--gitlab] [--pre-commit]

Writes safe-providers.json in the repository's root. That config blocks a run that would move, replace
or delete what is deployed, and only warns of other mistakes. No existing file is overwritten.

Options:
  --github      Also write a GitHub Actions workflow that runs \`check\` on pull requests.
  --gitlab      Also write a GitLab job that runs \`check\` for the Code Quality report.
  --pre-commit  Also add a hook to .pre-commit-config.yaml, and keep all else in that file as it is.

Jobs and hooks fetch this package from the https git URL in your package.json. Without one,
they use a copy of it that init puts in .safe-providers/.

Exit codes:
  0  Every file is in place.
  2  Wrong usage, or a file that cannot be read or written.
`,
  check: `Usage: safe-providers check [path...] [options]

Checks Pulumi projects by reading their files. A folder stands for every project and source file
under it, and a file for the project that owns it. The default is the working folder.

Options:
  --config FILE      The same JSON as for \`pulumi preview --policy-pack-config\`.
                     The default is the nearest safe-providers.json at or above the working folder.
  --format FORMAT    text (the default), json, sarif, github or gitlab.
  --since REF        Report only the findings that the merge base with REF lacks.
  --policy NAME      Run only this policy. It may be given more than once.
  --quiet            Print only mandatory findings and errors.
  --update-baseline  Record today's findings in safe-providers-baseline.json beside each Pulumi.yaml,
                     so that only new ones are reported.
  --one-file         With --update-baseline: keep every project's in one file, at the repository's root.

Exit codes:
  0  No mandatory finding.
  1  At least one mandatory finding.
  2  Wrong usage, a missing path, or a file that cannot be read. Other projects are still reported.
`,
  why: `Usage: safe-providers why [options] [-- PREVIEW_FLAGS...]

Runs your \`pulumi preview\`, and groups every replacement and deletion under its root cause, worst first.
It changes nothing, and prints no input's value but a region's, a project's or the like.

Options:
  --stack NAME     The stack to preview. The default is the selected one.
  --input FILE     Read a saved \`pulumi preview --json\` or \`--event-log\` instead. - is standard input.
  --format FORMAT  text (the default), json, or markdown for a pull request's comment.
  --fail-on WHAT   risky (the default): a provider's change, or a resource that holds data, unless
                   safe-providers:allowMove covers it. any: every replacement and deletion. never.
  -- FLAGS...      More flags for \`pulumi preview\`, such as --refresh or --cwd.

Exit codes:
  0  Nothing that --fail-on names.
  1  Something that it names.
  2  Wrong usage, or the preview failed or could not be read.
`,
  run: `Usage: safe-providers run [--config FILE] PULUMI_ARGS...

Runs \`pulumi\` with the guard on. It is made for: alias pulumi='safe-providers run'

  preview, up, watch        get the policy pack and its config, beside any packs of yours.
  refresh, destroy, import  take no pack. They start only if this shell points where the stack is deployed.
  All else, and the exit code, is passed through.

Options, before Pulumi's own:
  --config FILE  The default is the nearest safe-providers.json at or above the project's folder.

Exit codes, when Pulumi was not started:
  1  This shell and the stack's state differ, or cannot be compared.
  2  Wrong usage, no \`pulumi\`, or a config that cannot be read.
`,
  survey: `Usage: safe-providers survey [path...] [options]

Gives each stack of each project under the paths a verdict, worst first. It reads state through your
own \`pulumi\` and login, runs none of your code, decrypts nothing and changes nothing.

Verdicts:
  broken      State lacks a provider that its resources name, so Pulumi refuses to load it.
  moves       The files pin a target that differs from state: the next update replaces or strands resources.
  unpinned    Deployed resources are on a default provider whose target the files do not pin.
  unread      State could not be read or compared, or ESC may hold the target.
  uncompared  A target is set in the program, as on an explicit provider. Only a preview can compare it.
  pinned      Files and state agree.
  empty       Nothing is deployed.

Options:
  --stack NAME     Only the stacks of this name, or ORGANIZATION/NAME.
  --config FILE    Levels and exemptions for the findings, as for \`check\`.
  --format FORMAT  text (the default), json or markdown.
  --parallel N     How many stacks to read at once. The default is 8.
  --all-contexts   Look for a Kubernetes stack's objects through every context of your kubeconfig.
                   Without it, only the current context and those in the stack's files are contacted.

Exit codes:
  0  No stack is broken, moves, is unpinned or has a mandatory finding.
  1  At least one does.
  2  Wrong usage, or a state or file that cannot be read. Other stacks are still reported.
`,
  pin: `Usage: safe-providers pin [path...] [options]

Shows the lines that would pin each unpinned stack to where its state says that it is deployed.
It never overwrites a value, never guesses, and leaves alone a stack that ESC may configure.

Options:
  --write       Add the lines to the stack files, and keep all else in them as it is.
  --accounts    Also pin aws:allowedAccountIds.
  --stack NAME  Only the stacks of this name, or ORGANIZATION/NAME.
  --parallel N  How many stacks to read at once. The default is 8.
  --all-contexts
                Look for a Kubernetes stack's objects through every context of your kubeconfig.
                Without it, only the current context and those in the stack's files are contacted.

Exit codes:
  0  Nothing is left to pin.
  1  There are lines to add, or a stack is left for you to settle.
  2  Wrong usage, or a state or file that cannot be read or written. Other stacks are still pinned.
`,
  explain: `Usage: safe-providers explain [POLICY]

Shows why a policy exists, wrong and right code, the fix and its limits.
Without a name, lists the policies.
`,
  "validate-config": `Usage: safe-providers validate-config FILE

Checks a policy config, offline, for what Pulumi lets pass: an unknown policy or option,
a bad date, an exemption without a reason.

Exit codes:
  0  The config is valid.
  2  It is not, or it cannot be read.
`,
  doctor: `Usage: safe-providers doctor [--stack NAME]

Checks this machine for a proxy that would catch Pulumi's loopback gRPC, and for an old Pulumi CLI.
In a project's folder, it also says where each of the stack's providers is deployed, and where this
shell points. For that it reads state through your own \`pulumi\`, and asks clusters through \`kubectl\`.

Options:
  --stack NAME  The stack to compare. The default is the selected one.

Exit codes:
  0  Nothing found, or only warnings.
  1  Something will break a run, or this shell points away from the stack.
  2  Wrong usage, or a project file that cannot be read.
`,
} as const;

export type CommandName = keyof typeof HELP;
