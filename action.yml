name: safe-providers
description: Finds provider mistakes in Pulumi programs, and explains what a preview replaces or deletes.
branding:
  icon: shield
  color: purple

inputs:
  paths:
    description: The folders and files to check, one on each line. The default is the working folder.
    default: ""
  working-directory:
    description: The folder to run in. For `why`, it must be the project's.
    default: .
  config:
    description: The policy config. The default is the nearest safe-providers.json at or above the working folder.
    default: ""
  format:
    description: "`github` for annotations, or `sarif` for code scanning, which needs `security-events: write`."
    default: github
  since:
    description: "Report only the findings that are new since this git ref. Check out with `fetch-depth: 0`."
    default: ""
  why:
    description: "`true` runs a preview and explains it in the job's summary. It needs Pulumi, a login and credentials."
    default: "false"
  stack:
    description: The stack for `why`. The default is the selected one.
    default: ""
  fail-on:
    description: "What makes `why` fail the job: `risky`, `any` or `never`."
    default: risky

outputs:
  sarif-file:
    description: The path of the SARIF report, if `format` is `sarif`.
    value: ${{ steps.check.outputs.sarif-file }}
  policy-pack:
    description: The folder of the policy pack, for `--policy-pack` or for the `policyPacks` of pulumi/actions.
    value: ${{ steps.build.outputs.policy-pack }}

# Inputs reach a script only through `env`, so that the shell never takes one for code.
runs:
  using: composite
  steps:
    - id: build
      name: Build safe-providers
      shell: bash
      env:
        FORMAT: ${{ inputs.format }}
        WHY: ${{ inputs.why }}
      run: |
        [[ $FORMAT == github || $FORMAT == sarif ]] || { echo "::error::format must be github or sarif."; exit 2; }
        [[ $WHY == true || $WHY == false ]] || { echo "::error::why must be true or false."; exit 2; }
        node "$GITHUB_ACTION_PATH/scripts/prepare.js"
        echo "policy-pack=$GITHUB_ACTION_PATH" >> "$GITHUB_OUTPUT"

    - id: check
      name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PATHS: ${{ inputs.paths }}
        CONFIG: ${{ inputs.config }}
        FORMAT: ${{ inputs.format }}
        SINCE: ${{ inputs.since }}
      run: |
        check=(node "$GITHUB_ACTION_PATH/dist/src/cli/main.js" check "--format=$FORMAT")
        check+=(${CONFIG:+"--config=$CONFIG"} ${SINCE:+"--since=$SINCE"} --)
        while read -r path; do check+=(${path:+"$path"}); done <<< "$PATHS"
        if [[ $FORMAT == github ]]; then exec "${check[@]}"; fi

        sarif=$(mktemp -d "$RUNNER_TEMP/safe-providers.XXXXXX")/safe-providers.sarif
        status=0
        "${check[@]}" > "$sarif" || status=$?
        # Uploading an incomplete report would close the alerts that it lacks.
        if ((status > 1)); then exit "$status"; fi
        node "$GITHUB_ACTION_PATH/scripts/drop-waived.js" "$sarif"
        echo "sarif-file=$sarif" >> "$GITHUB_OUTPUT"
        if ((status == 1)); then echo "::error::safe-providers has mandatory findings. Code scanning lists them."; fi
        exit "$status"

    - name: Upload to code scanning
      if: ${{ !cancelled() && steps.check.outputs.sarif-file != '' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.sarif-file }}
        category: safe-providers/${{ inputs.working-directory }}

    - name: Explain the preview
      if: ${{ !cancelled() && steps.build.outcome == 'success' && inputs.why == 'true' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        STACK: ${{ inputs.stack }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: |
        node "$GITHUB_ACTION_PATH/dist/src/cli/main.js" why --format=markdown "--fail-on=$FAIL_ON" \
          ${STACK:+"--stack=$STACK"} | tee -a "$GITHUB_STEP_SUMMARY"
