#!/usr/bin/env bash
# The GitHub Action's audit step: annotations on stdout, the job summary, and the gate as the exit code.
set -euo pipefail

testworth=(node "$(dirname "$0")/../dist/bundle/testworth.cjs" audit)
[[ -z ${INPUT_FAIL_ON:-} ]] || testworth+=("--fail-on=$INPUT_FAIL_ON")
[[ -z ${INPUT_BASE:-} ]] || testworth+=(--changed "--base=$INPUT_BASE")
paths=(--)
while read -r path; do
  [[ -z $path ]] || paths+=("$path")
done <<<"${INPUT_PATHS:-}"

status=0
"${testworth[@]}" --format github "${paths[@]}" || status=$?
[[ $status -le 1 ]] || exit "$status"

# This run comes from the cache, and fails the same gate.
"${testworth[@]}" --format markdown "${paths[@]}" >>"$GITHUB_STEP_SUMMARY" || [[ $? == 1 ]]
if [[ $status == 0 ]]; then passed=true; else passed=false; fi
echo "passed=$passed" >>"$GITHUB_OUTPUT"
exit "$status"
