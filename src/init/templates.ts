import { policies } from "../../policies";

/** These compare a run with what is deployed, so an old mistake in the code does not trip them. */
const GUARDS = [
  "provider-target-changed",
  "provider-replaced",
  "rename-deletes-data",
  "object-owned-twice",
  "unchecked-state",
];

export function startingConfig(): string {
  // `all` would switch on a policy that is off by default.
  const own = policies.filter(({ name, level }) => GUARDS.includes(name) || level === "disabled");
  const levels = { all: "advisory", ...Object.fromEntries(own.map(({ name, level }) => [name, level])) };
  return `${JSON.stringify(levels, null, 2)}\n`;
}

/** From git, npm 12 installs nothing without `--allow-git`, and npm 10 leaves only a broken link without `--install-links`. */
function install(spec: string): string {
  return `npm install --global ${spec.startsWith("git+") ? "--allow-git=root --install-links " : ""}"${spec}"`;
}

export function githubWorkflow(spec: string): string {
  return `# Annotates a pull request with the provider mistakes that it adds. It reads only files, and needs no credentials.
# To stop a move, the job that deploys must also run Pulumi through \`safe-providers run\`.
name: safe-providers
on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: ${install(spec)}
      - run: safe-providers check --format github --since "$BASE"
        env:
          BASE: \${{ github.event.pull_request.base.sha }}
`;
}

/** A pipeline may have renamed its stages, but always has `.pre`. One that has jobs in no other stage does not run. */
export function gitlabJob(spec: string, stage: "test" | ".pre"): string {
  return `# Puts provider mistakes in the Code Quality report. It reads only files, and needs no credentials.
# To stop a move, the job that deploys must also run Pulumi through \`safe-providers run\`.
safe-providers:
  stage: ${stage}
  image: node:22
  before_script:
    - ${install(spec)}
  script:
    - safe-providers check --format gitlab > gl-code-quality-report.json || true
    # Again for the job's log and its exit code.
    - safe-providers check
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
`;
}
