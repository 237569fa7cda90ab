#!/usr/bin/env bash
# Gets testworth in each documented way, outside the checkout, and audits a project in three languages with it.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export npm_config_audit=false npm_config_fund=false npm_config_prefer_offline=true npm_config_loglevel=error

# A repository of the working tree as it stands, so that uncommitted changes are tested and dist/ is absent.
mkdir "$scratch/clone" "$scratch/project"
git ls-files -z --cached --others --exclude-standard | tar --null -T - -cf - | tar -xf - -C "$scratch/clone"
git -C "$scratch/clone" init -q
git -C "$scratch/clone" add -A
git -C "$scratch/clone" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm snapshot

cd "$scratch/project"
printf "it.only('adds', () => {\n  expect(add(1, 1)).toBe(2);\n});\n" > add.test.js
printf 'def test_adds():\n    add(1, 1)\n' > test_add.py
printf 'package add\n\nimport "testing"\n\nfunc TestAdd(t *testing.T) {}\n' > add_test.go

expect_findings() {
  local how=$1 status=0 output rule
  shift
  output=$(NO_COLOR=1 FORCE_COLOR='' "$@") || status=$?
  for rule in focused-test no-assertion empty-test; do
    if [[ $status != 1 || $output != *"[$rule]"* ]]; then
      printf '%s: expected exit 1 and a %s finding, but got exit %s and:\n%s\n' "$how" "$rule" "$status" "$output" >&2
      exit 1
    fi
  done
  echo "$how: audits the project"
}

install_and_audit() {
  cd "$(mktemp -d "$scratch/user.XXXXXX")"
  echo '{ "private": true }' > package.json
  npm install "$2" > /dev/null
  expect_findings "$1" node_modules/.bin/testworth ../project
  node --input-type=module -e "
    import assert from 'node:assert/strict';
    import { createRequire } from 'node:module';
    import { list } from 'testworth';
    assert.equal((await list({ paths: ['../project'] })).tests.length, 3);
    assert.equal(createRequire(import.meta.url)('testworth/schema.json').type, 'object');"
}

install_and_audit 'git URL' "git+file://$scratch/clone"

cd "$scratch/clone"
npm ci > /dev/null
(cd docs && expect_findings 'fresh clone' npm start -- ../../project)

npm pack --pack-destination "$scratch" > /dev/null
install_and_audit 'npm pack' "$scratch"/testworth-*.tgz

needed='^package/(package\.json|README\.md|CHANGELOG\.md|LICENSE|schema\.json|skills/.+\.md|dist/.+\.(c?js|d\.c?ts)|dist/bundle/LICENSES\.txt)$'
packed=$(tar -tzf "$scratch"/testworth-*.tgz)
if grep -Ev "$needed" <<< "$packed" >&2; then
  echo 'npm pack: the files above do not belong in the package' >&2
  exit 1
fi

# The last install, from the packed file, is the current folder.
node "$scratch/clone/scripts/examples/index.js" .
