#!/usr/bin/env bash
# What users install testworth with, a folder for each. scripts/check-package.sh tries them all.
set -euo pipefail
source "$(dirname "$0")/../npm-tools.sh"

install npm-10 npm@10.9.11
install npm-11 npm@11.21.3
install npm-12 npm@12.2.3
install pnpm pnpm@12.31.0
# npm 12 needs it.
install_node 24

pre_commit=pre-commit==4.7.0
if ! has pre-commit "$pre_commit"; then
  python3 -m venv "$tools/pre-commit"
  "$tools/pre-commit/bin/python" -m pip install --quiet --disable-pip-version-check "$pre_commit"
  echo "$pre_commit" >"$tools/pre-commit/installed.txt"
fi
