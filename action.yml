name: testworth
description: Annotates a pull request with tests that are off, empty or unable to fail, and writes the job summary.
inputs:
  paths:
    description: Files or folders to report on, one on each line. By default, the working directory.
    default: ''
  fail-on:
    description: Fail on a finding this severe or worse, or `never`. By default, what the config says.
    default: ''
  base:
    description: Report only on files that changed since this git ref. The checkout must hold it.
    default: ''
  working-directory:
    description: The folder to run in.
    default: .
outputs:
  passed:
    description: Whether the gate passed, `true` or `false`.
    value: ${{ steps.audit.outputs.passed }}
runs:
  using: composite
  steps:
    - name: Build testworth
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run build
    - name: Audit the tests
      id: audit
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASE: ${{ inputs.base }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
