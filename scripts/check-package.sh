#!/usr/bin/env bash
# Gets testworth in each documented way, outside the checkout, and audits a project with it.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
tools="${TESTWORTH_TOOLS:-$HOME/.cache/testworth-tools}"
scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT
export npm_config_audit=false npm_config_fund=false npm_config_prefer_offline=true
export TESTWORTH_CACHE_DIR=$scratch/cache NO_COLOR=1
unset FORCE_COLOR

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# Leaves the output in $said.
quietly() {
  said=$("$@" 2>&1) || fail "failed: $*" "$said"
}

commit_all() {
  git init -q
  git add -A
  git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm snapshot
}

if git grep -nE '(npx( -y| --yes)?|npm (i|install|add|exec)( -[-a-zA-Z]+)*|pnpm (add|dlx)( -[-a-zA-Z]+)*) testworth($|[ @`])' -- '*.md' '*.yml' src; then
  fail 'the lines above would fetch a package of that name from the registry, which is not ours'
fi
quietly bash scripts/tools/installers.sh

# A repository of the working tree as it stands, so that uncommitted changes are tested and dist/ is absent.
mkdir "$scratch/clone" "$scratch/project"
git ls-files -z --cached --others --exclude-standard | tar --null -T - -cf - | tar -xf - -C "$scratch/clone"
cd "$scratch/clone"
commit_all
revision=$(git rev-parse HEAD)
url=git+file://$scratch/clone

# One faulty test for oxc, and one for each place that a grammar comes from.
cd "$scratch/project"
printf "it.only('adds', () => {\n  expect(add(1, 1)).toBe(2);\n});\n" >add.test.js
printf 'def test_adds():\n    add(1, 1)\n' >test_add.py
printf 'import org.junit.Test\n\nclass AddTest {\n  @Test fun adds() {}\n}\n' >AddTest.kt
printf 'import XCTest\n\nclass AddTests: XCTestCase {\n  func testAdds() {}\n}\n' >AddTests.swift
# Without `system`, pre-commit would download a Node with an npm of its own.
cat >.pre-commit-config.yaml <<CONFIG
repos:
  - repo: $scratch/clone
    rev: $revision
    hooks: [{ id: testworth, language_version: system }]
CONFIG
commit_all

expect_findings() {
  local how=$1 status=0 output text
  shift
  output=$("$@" 2>&1) || status=$?
  for text in '[focused-test]' '[no-assertion]' '"adds" is empty' '"testAdds" is empty'; do
    [[ $status == 1 && $output == *"$text"* ]] || fail "$how: expected exit 1 and $text, but got exit $status and:" "$output"
  done
  echo "$how: audits the project (${SECONDS}s)"
}

# Runs a command with this package manager first on the PATH. npm 12 needs a newer Node than testworth does.
with() {
  local path=$tools/$1/node_modules/.bin:$PATH
  [[ $1 != npm-12 ]] || path=$tools/node-24/node_modules/.bin:$path
  PATH=$path "${@:2}"
}

# Installs into a new project, and stays there.
install_with() {
  local manager=$1 how="$1, $2"
  shift 2
  cd "$(mktemp -d "$scratch/user.XXXXXX")"
  echo '{ "private": true }' >package.json
  quietly with "$manager" "$@"
  # From git, npm names the script that builds the package.
  if [[ $how == *tarball && $said =~ (install|build).scripts ]]; then fail "$how: the install warns of scripts" "$said"; fi
  expect_findings "$how" with "$manager" npx --no -- testworth ../project
  with "$manager" node --input-type=module -e "
    import assert from 'node:assert/strict';
    import { createRequire } from 'node:module';
    import { list } from 'testworth';
    assert.equal((await list({ paths: ['../project'] })).tests.length, 4);
    assert.equal(createRequire(import.meta.url)('testworth/schema.json').type, 'object');"
}

# pre-commit installs from git too, and globally. Each of these builds the package, so they run beside the rest.
hooks=()
for manager in npm-10 npm-11 npm-12; do
  PRE_COMMIT_HOME=$scratch/$manager expect_findings "$manager, pre-commit" \
    with "$manager" "$tools/pre-commit/bin/pre-commit" run --all-files &
  hooks+=($!)
done

install_with npm-12 'git URL' npm install --allow-git=root "$url"

cd "$scratch/clone"
quietly npm ci
(cd docs && expect_findings 'fresh clone' npm start -- ../../project)
quietly npm pack --pack-destination "$scratch"
git diff --exit-code || fail 'npm pack changed the clone'
tarball=$(echo "$scratch"/testworth-*.tgz)

install_with pnpm tarball pnpm add "$tarball"
for manager in npm-12 npm-10 npm-11; do install_with "$manager" tarball npm install "$tarball"; done
node "$checkout/scripts/check-installed.js" .
node "$checkout/scripts/examples/index.js" .

for hook in "${hooks[@]}"; do wait "$hook"; done
