#!/usr/bin/env bash
# Ruby with RSpec, Minitest, test-unit, Rails' test command, SimpleCov and Bundler, from Debian.
set -euo pipefail

if command -v rspec >/dev/null && command -v bundle >/dev/null &&
  ruby -e '%w[minitest test-unit railties simplecov].each { |name| gem name }' 2>/dev/null; then
  exit 0
fi
as_root=()
[[ $(id -u) == 0 ]] || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -qq -y \
  --no-install-recommends ruby ruby-rspec ruby-minitest ruby-test-unit ruby-railties ruby-simplecov bundler
