#!/usr/bin/env bash
# Gradle, from conda-forge: Debian's is too old. The tests run it on the machine's own JDK.
set -euo pipefail

prefix="${TESTWORTH_TOOLS:-$HOME/.cache/testworth-tools}/gradle"
[[ -x $prefix/bin/gradle ]] && exit 0
if ! command -v micromamba >/dev/null; then
  command -v gradle >/dev/null && exit 0
  echo "Install micromamba, or put Gradle on the PATH, and run again." >&2
  exit 1
fi
micromamba create --quiet -y -p "$prefix" -c conda-forge 'gradle=9'
