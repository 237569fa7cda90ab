#!/usr/bin/env bash
# The GitHub Action's step: annotations on stdout, the job summary, and the gate as the exit code.
set -euo pipefail

event=${GITHUB_EVENT_NAME:-}
if [[ $event == pull_request ]]; then usual='diff'; else usual=audit; fi
command=${INPUT_COMMAND:-$usual}
base=${INPUT_BASE:-}
testworth=(node "$(dirname "$0")/../dist/bundle/testworth.cjs" "$command")

# By default a pull request is checked out as one commit, without history, that merges it into its target.
is_test_merge() {
  [[ $event == pull_request && ${GITHUB_REF:-} == refs/pull/*/merge && $(git rev-parse HEAD) == "${GITHUB_SHA:-}" ]]
}

compare_with_target() {
  [[ -z $base ]] && is_test_merge || return 0
  base=HEAD^1
  # If this fails, testworth says how to check out.
  git rev-parse --quiet --verify "$base" >/dev/null ||
    git fetch --quiet --no-tags --no-recurse-submodules --depth=2 origin "$GITHUB_SHA" || true
}

case $command in
  audit) [[ -z $base ]] || testworth+=(--changed) ;;
  diff)
    testworth+=(--head=HEAD)
    [[ ${IS_ACCEPTED:-} != true ]] || testworth+=(--accept=all)
    compare_with_target
    ;;
  prove)
    # That event has the target's secrets, and must not run what a pull request brings.
    if [[ $event == pull_request_target ]]; then
      echo "error: prove runs the project's code. Use the pull_request event, not pull_request_target." >&2
      exit 2
    fi
    [[ $event != pull_request && -z $base ]] || testworth+=(--changed)
    [[ -z ${INPUT_TIME_LIMIT:-} ]] || testworth+=("--time-limit=$INPUT_TIME_LIMIT")
    compare_with_target
    ;;
  *)
    echo "error: the input \"command\" must be diff, audit or prove." >&2
    exit 2
    ;;
esac
[[ -z ${INPUT_FAIL_ON:-} ]] || testworth+=("--fail-on=$INPUT_FAIL_ON")
[[ -z $base ]] || testworth+=("--base=$base")
paths=(--)
while read -r path; do
  [[ -z $path ]] || paths+=("$path")
done <<<"${INPUT_PATHS:-}"

report=$(mktemp)
trap 'rm -f "$report"' EXIT
status=0
"${testworth[@]}" --format json "${paths[@]}" >"$report" || status=$?
[[ $status -le 1 ]] || exit "$status"

node "$(dirname "$0")/action-report.js" "$command" "$report"
if [[ $status == 0 ]]; then passed=true; else passed=false; fi
echo "passed=$passed" >>"$GITHUB_OUTPUT"
exit "$status"
