#!/usr/bin/env bash
# actionlint, from conda-forge, with the ShellCheck that it runs on each step.
set -euo pipefail

bash "$(dirname "$0")/../install-conda-tool.sh" actionlint actionlint shellcheck
