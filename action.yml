name: testworth
description: Annotates a pull request that weakens the tests, or audits them all, and writes the job summary.
inputs:
  command:
    description: One of `diff`, `audit` and `prove`, which runs the project's tests. By default, `diff` on a `pull_request` event and `audit` on any other.
    default: ''
  accept-label:
    description: Setting this label passes `diff` for the commits that are there, and lists their findings as accepted.
    default: testworth-accept
  paths:
    description: Files or folders to report on, one on each line. By default, the working directory.
    default: ''
  fail-on:
    description: Fail on a finding this severe or worse, or `never`. By default, `high` for `diff` and `prove`, and the config's for `audit`.
    default: ''
  base:
    description: Report only on what changed since this git ref. The checkout must hold it.
    default: ''
  time-limit:
    description: Stop `prove` after this many seconds, and report what is known by then.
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
    - name: Judge the tests
      id: audit
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        IS_ACCEPTED: ${{ github.event.action == 'labeled' && github.event.label.name == inputs.accept-label }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_TIME_LIMIT: ${{ inputs.time-limit }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
