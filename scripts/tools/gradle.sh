#!/usr/bin/env bash
# Gradle, from conda-forge: Debian's is too old. The tests run it on the machine's own JDK.
set -euo pipefail

bash "$(dirname "$0")/../install-conda-tool.sh" gradle 'gradle=9'
