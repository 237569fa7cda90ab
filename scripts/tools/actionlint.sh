#!/usr/bin/env bash
# actionlint, from conda-forge, with the ShellCheck that it runs on each step.
set -euo pipefail

prefix="${TESTWORTH_TOOLS:-$HOME/.cache/testworth-tools}/actionlint"
[[ -x $prefix/bin/actionlint ]] && exit 0
if ! command -v micromamba >/dev/null; then
  command -v actionlint >/dev/null && exit 0
  echo "Install micromamba, or put actionlint on the PATH, and run again." >&2
  exit 1
fi
micromamba create --quiet -y -p "$prefix" -c conda-forge actionlint shellcheck
