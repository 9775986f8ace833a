- id: safe-providers
  name: safe-providers
  description: Checks Pulumi programs for provider mistakes that replace or wedge infrastructure.
  entry: safe-providers check
  language: node
  # Source, project and stack files, manifests, lock files, the policy config and baselines.
  files: |
    (?x)
      \.([cm]?[jt]sx?|py|go|cs|java|csproj)$
      | (^|/)(
        Pulumi(\.[^/]+)?\.(ya?ml|json) | Main\.(yaml|json)
        | package(-lock)?\.json | npm-shrinkwrap\.json | yarn\.lock | pnpm-lock\.yaml
        | requirements[^/]*\.txt | pyproject\.toml | (poetry|uv)\.lock
        | go\.(mod|work) | pom\.xml | build\.gradle(\.kts)? | Directory\.(Build|Packages)\.props
        | safe-providers(-baseline)?\.json
      )$
  # A file stands for its whole project, so parallel batches would each report the same findings.
  require_serial: true
  # pre-commit hides the output of a hook that passes, and advisory findings pass.
  verbose: true
