name: skillvet
description: Check skills, agents, commands and instructions, and annotate what hosts would drop or misread.
branding: {icon: check-circle, color: green}

inputs:
  paths:
    description: Files or folders to check, one on each line.
    default: .
  preset:
    description: default or strict. Without it, the configuration decides.
  hosts:
    description: The hosts to check for, with commas.
  fail-on:
    description: The mildest severity that fails the step (low, medium, high, urgent), or never.
  since:
    description: Report only what is new against this revision, which the checkout must hold.
  lang:
    description: en or ja.
  sarif:
    description: A file to write SARIF to.
  report:
    description: A folder to write the two review files to.

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/action.sh"
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_PRESET: ${{ inputs.preset }}
        INPUT_HOSTS: ${{ inputs.hosts }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_LANG: ${{ inputs.lang }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_REPORT: ${{ inputs.report }}
