- id: safe-providers
  name: safe-providers
  description: Checks Pulumi programs for provider mistakes that replace or wedge infrastructure.
  entry: safe-providers check
  language: node
  # Source, project and stack files, manifests, lock files, the policy config and baselines.
  files: |
    (?x)
      \.([cm]?[jt]sx?|py|go|cs|java|(cs|fs|vb)proj)$
      | (^|/)(
        Pulumi(\.[^/]+)?\.(ya?ml|json) | Main\.(yaml|json) | PulumiPlugin\.yaml | pulumi-plugin\.json | sdks/[^/]+/[^/]+\.yaml
        | package(-lock)?\.json | package\.yaml | npm-shrinkwrap\.json | yarn\.lock | pnpm-(lock|workspace)\.yaml | bun\.lockb?
        | [jt]sconfig[^/]*\.json
        | (requirements|constraints)[^/]*(/[^/]+)?\.txt | (pyproject|pylock)\.toml | (poetry|uv|pdm)\.lock | Pipfile(\.lock)?
        | setup\.cfg | go\.(mod|work)
        | Directory\.(Build|Packages)\.(props|targets) | packages\.lock\.json
        | pom\.xml | (build|settings)\.gradle(\.kts)? | gradle\.lockfile | libs\.versions\.toml
        | safe-providers(-baseline)?\.json
      )$
  # A file stands for its whole project, so parallel batches would each report the same findings.
  require_serial: true
  # pre-commit hides the output of a hook that passes, and advisory findings pass.
  verbose: true
