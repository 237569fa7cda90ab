#!/usr/bin/env bash
# The JavaScript runners and package managers, a folder for each set. Playwright drives the system's chromium.
set -euo pipefail
source "$(dirname "$0")/../npm-tools.sh"

install node-runners vitest@3.2.4 @vitest/coverage-v8@3.2.4 vite@7 jest@29.7.0 mocha@11.7.4 c8@10.1.3 @playwright/test@1.66.1 tsx@4.20.6
install node-oldest vitest@3.2.4 @vitest/coverage-v8@3.2.4 vite@6 jest@28.1.3 mocha@10.8.2 c8@10.1.3 @playwright/test@1.40.1
install node-middle vitest@4.1.12 @vitest/coverage-v8@4.1.12 jest@29.7.0 mocha@11.7.4 c8@10.1.3 @playwright/test@1.53.2
install node-newest vitest@5.1.2 @vitest/coverage-v8@5.1.2 jest@30.5.2 mocha@12.0.3 c8@12.0.0 @playwright/test@1.66.1 \
  ava@8.6.0 jasmine@7.1.0 tape@5.12.0 cross-env@10 dotenv-cli@11 turbo@2.11.18
install node-managers pnpm@10 yarn@1.22.22 berry@npm:@yarnpkg/cli-dist@4.19.0

for major in 20 22 24; do install_node "$major"; done
