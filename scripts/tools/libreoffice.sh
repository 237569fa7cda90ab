#!/usr/bin/env bash
# LibreOffice Calc, from Debian, to open the smoke plan's workbook.
set -euo pipefail

command -v localc >/dev/null && exit 0
root=()
[[ $(id -u) == 0 ]] || root=(sudo)
"${root[@]}" apt-get update -qq
"${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -qq -y --no-install-recommends libreoffice-calc
