import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CART, HOME, KIT, LOGIN, membershipOf, PBXPROJ, PRICE, runBy, SCHEME, TAX, UI, UNIT } from './ios-support.js';

function runByPlan(...testTargets) {
  return runBy('xcodebuild test -scheme Shop -testPlan PR', { 'PR.xctestplan': { testTargets } });
}

test('a scheme runs its default plan, over build phases, synchronised folders and packages', () => {
  assert.deepEqual(membershipOf({}, 'xcodebuild -scheme Shop clean test', 'swift test --package-path Kit'), {
    plans: new Map([
      ...[CART, LOGIN, HOME].map((file) => [file, ['All']]),
      ...[PRICE, TAX].map((file) => [file, ['All', 'swift test']]),
    ]),
    warnings: [],
  });
});

test('a plan selects and skips in both shapes, and turns targets off', () => {
  assert.deepEqual(runByPlan({ target: UNIT, selectedTests: ['Cart/testAdds()'] }), [CART]);
  assert.deepEqual(
    runByPlan({ target: UNIT, skippedTests: { xctestClasses: [{ name: 'Cart' }, { name: 'GuestCart' }] } }),
    [LOGIN],
  );
  const rounds = { suites: [{ name: 'Price', testFunctions: ['rounds(to:)'] }] };
  assert.deepEqual(runByPlan({ target: KIT, selectedTests: rounds }), [PRICE]);
  assert.deepEqual(runByPlan({ target: UNIT, enabled: false }, { target: UI }), [HOME]);
});

test("a suite's tags reach its extensions", () => {
  const tags = ['.money', '.slow'];
  assert.deepEqual(runByPlan({ target: KIT, selectedTags: { tags } }), [TAX]);
  assert.deepEqual(runByPlan({ target: KIT, selectedTags: { tags, mode: 'or' } }), [PRICE, TAX]);
  assert.deepEqual(runByPlan({ target: KIT, skippedTags: { tags: ['.slow'] } }), [PRICE]);
});

test('a scheme without plans runs its own targets', () => {
  const scheme = `<Scheme><TestableReference skipped="NO"><BuildableReference BlueprintIdentifier="UNIT"/>
    <SkippedTests><Test Identifier="Cart"/><Test Identifier="GuestCart"/></SkippedTests></TestableReference></Scheme>`;
  assert.deepEqual(runBy('xcodebuild test -scheme Shop', { [SCHEME]: scheme }), [LOGIN]);
});

test('a command line narrows what runs', () => {
  assert.deepEqual(runBy('xcodebuild test -scheme Shop -only-testing:Unit -skip-testing Unit/Login'), [CART]);
  assert.deepEqual(runBy('swift test --package-path Kit --filter Price --skip=Tax'), [PRICE]);
});

test('a lane is followed through other lanes, constants, options and the Scanfile', () => {
  const lanes = {
    'fastlane/Scanfile': 'scheme("Shop")',
    'fastlane/Fastfile': `TARGET = "Unit".freeze
      platform :ios do
        lane :pr do |options|
          check(only: options[:only] || "#{TARGET}/Cart")
        end
        private_lane :check do |options|
          run_tests(only_testing: [options[:only]])
        end
        lane(:kit) { sh("cd ../Kit && swift test") }
        lane(:compile) { scan(build_for_testing: true) }
        lane(:computed) { scan(scheme: pick_scheme) }
        lane(:plugin) { multi_scan(try_count: 2) }
      end`,
  };
  assert.deepEqual(runBy('bundle exec fastlane ios pr', lanes), [CART]);
  assert.deepEqual(runBy('fastlane pr only:Screens', lanes), [HOME]);
  assert.deepEqual(runBy({ uses: 'maierj/fastlane-action@v3', with: { lane: 'pr' } }, lanes), [CART]);
  assert.deepEqual(runBy('fastlane compile; fastlane kit', lanes), [PRICE, TAX]);
  assert.deepEqual(runBy('fastlane scan --only_testing Screens', lanes), [HOME]);
  for (const lane of ['computed', 'plugin', 'imported'])
    assert.equal(runBy(`fastlane pr; fastlane ${lane}`, lanes), 'unknown', lane);
});

test('a wrapper that is not read makes the answer unknown, if it can start tests', () => {
  const wrappers = {
    'Tools/Package.swift': 'let package = Package(name: "Tools")',
    'Tools/Sources/main.swift': 'shell("xcodebuild test -scheme \\(scheme)")',
    'bin/nightly': '#!/usr/bin/env ruby\nsystem("xcodebuild", *ARGV)',
    'bin/strings.py': 'print(1)',
    Rakefile: 'task(:test) { sh "xcodebuild test" }',
    Makefile: 'unit:\n\txcodebuild test -scheme Shop -only-testing:Unit/Cart\n',
  };
  for (const line of [
    'swift run --package-path Tools tools nightly',
    'bin/nightly',
    'bundle exec rake test',
    'tuist test',
    'xcodebuild test -scheme Gone',
    'xcodebuild -scheme Shop $ACTION',
  ])
    assert.equal(runBy(`make unit; ${line}`, wrappers), 'unknown', line);
  assert.deepEqual(runBy('make unit; python3 bin/strings.py; brew install fastlane xcodegen', wrappers), [CART]);
  assert.equal(runBy('swiftlint'), 'unknown');
});

test('an unreadable file is an input error that quotes no value', () => {
  for (const [file, content, cause] of [
    ['A.xctestplan', '{"value": hunter2}', 'it is not valid JSON'],
    ['A.xctestplan', '{"testTargets": {"value": "hunter2"}}', '"testTargets" is not a list of objects'],
    ['A.xcodeproj/project.pbxproj', '{ objects = {}; }', 'it has no root object'],
    ['A.xcodeproj/project.pbxproj', '{\n<<<<<<< HEAD\n}', 'it has an unresolved merge conflict'],
  ]) {
    const message = `Cannot read ${file}: ${cause}.`;
    assert.throws(() => membershipOf({ [file]: content }), { name: 'InputError', message });
  }
  const cut = { 'Shop.xcodeproj/project.pbxproj': PBXPROJ.slice(0, 300) };
  assert.throws(() => membershipOf(cut), /project\.pbxproj: it is malformed: .* line \d/);
});
