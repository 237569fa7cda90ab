#!/usr/bin/env bash
# Installs the real tools that `npm run test:tools` drives. A second run installs nothing.
# System packages come from Debian, and only where a command is missing. The rest goes into one folder outside the
# checkout: $TESTWORTH_TOOLS, by default ~/.cache/testworth-tools. To add a tool, add it to one of these lists,
# or write a script in scripts/tools: each one there is run afterwards, with $TESTWORTH_TOOLS set.
set -euo pipefail

# command:package
DEBIAN=(git:git make:make python3:python3 go:golang-go javac:default-jdk-headless mvn:maven chromium:chromium
  pg_virtualenv:postgresql)
# Vitest 3 and Vite 7 run on Node 20.19.
NPM=(vitest@3.2.4 @vitest/coverage-v8@3.2.4 vite@7 pg@8.16.3)
PIP=(pytest==8.4.2 pytest-cov==7.0.0 pytest-xdist==3.8.0 pre-commit==4.3.0 django==5.2.7 tblib==3.1.0 uv==0.9.5
  psycopg2-binary==2.9.10 'psycopg[binary]==3.2.10')
# Maven fetches what the projects in test-tools name, on their first run.

tools="${TESTWORTH_TOOLS:-$HOME/.cache/testworth-tools}"

as_root() {
  if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

install_debian() {
  local entry missing=()
  for entry in "${DEBIAN[@]}"; do
    command -v "${entry%%:*}" >/dev/null || missing+=("${entry#*:}")
  done
  python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
  [[ ${#missing[@]} -gt 0 ]] || return 0
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here. Install what these Debian packages hold, and run again: ${missing[*]}" >&2
    exit 1
  fi
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -qq -y --no-install-recommends "${missing[@]}"
}

install_node() {
  npm install --prefix "$tools/node" --no-audit --no-fund --ignore-scripts "$@"
}

install_python() {
  python3 -m venv "$tools/python"
  "$tools/python/bin/python" -m pip install --quiet --disable-pip-version-check "$@"
}

# Runs install_KIND with a list, unless that same list was installed before.
once() {
  local kind=$1 stamp="$tools/$1/installed.txt"
  shift
  [[ -f $stamp && $(<"$stamp") == "$*" ]] && return 0
  mkdir -p "$tools/$kind"
  "install_$kind" "$@"
  echo "$*" >"$stamp"
}

install_debian
once node "${NPM[@]}"
once python "${PIP[@]}"
for script in "$(dirname "$0")"/tools/*.sh; do
  [[ ! -f $script ]] || TESTWORTH_TOOLS=$tools bash "$script"
done
echo "The tools are in $tools"
