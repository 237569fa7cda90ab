#!/usr/bin/env bash
# Usage: install-conda-tool.sh COMMAND PACKAGE...
# Installs conda-forge packages into the tools folder. Without micromamba, a COMMAND on the PATH will do.
set -euo pipefail

tool=$1
shift
prefix="${TESTWORTH_TOOLS:-$HOME/.cache/testworth-tools}/$tool"
[[ -x $prefix/bin/$tool ]] && exit 0
if ! command -v micromamba >/dev/null; then
  command -v "$tool" >/dev/null && exit 0
  echo "Install micromamba, or put $tool on the PATH, and run again." >&2
  exit 1
fi
micromamba create --quiet -y -p "$prefix" -c conda-forge "$@"
