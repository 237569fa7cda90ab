#!/usr/bin/env bash
# Cargo, from Debian, where the machine has none.
set -euo pipefail

command -v cargo >/dev/null && exit 0
root=()
[[ $(id -u) == 0 ]] || root=(sudo)
"${root[@]}" apt-get update -qq
"${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -qq -y --no-install-recommends cargo
