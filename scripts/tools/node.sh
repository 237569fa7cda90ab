#!/usr/bin/env bash
# The JavaScript runners, in versions that run on Node 20.19. Playwright drives the system's chromium.
set -euo pipefail

PACKAGES=(vitest@3.2.4 @vitest/coverage-v8@3.2.4 vite@7 jest@29.7.0 mocha@11.7.4 c8@10.1.3 @playwright/test@1.66.1 tsx@4.20.6)

folder="${TESTWORTH_TOOLS:-$HOME/.cache/testworth-tools}/node-runners"
stamp="$folder/installed.txt"
[[ -f $stamp && $(<"$stamp") == "${PACKAGES[*]}" ]] && exit 0
mkdir -p "$folder"
npm install --prefix "$folder" --no-audit --no-fund --ignore-scripts "${PACKAGES[@]}"
echo "${PACKAGES[*]}" >"$stamp"
