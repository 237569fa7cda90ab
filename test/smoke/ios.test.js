import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ios } from '../../dist/commands/smoke/platforms/ios/index.js';
import { writeProject } from '../support/project.js';

const PBXPROJ = `// !$*UTF8*$!
{ rootObject = ROOT; objects = {
  ROOT = { isa = PBXProject; mainGroup = MAIN; targets = (MAC, UNIT, UI); packageReferences = (KIT); };
  KIT = { isa = XCLocalSwiftPackageReference; relativePath = Kit; };
  MAIN = { isa = PBXGroup; children = (GROUP, SYNC); sourceTree = "<group>"; };
  GROUP = { isa = PBXGroup; children = (CART); path = "Unit Tests"; sourceTree = "<group>"; };
  CART /* Cart.swift */ = { isa = PBXFileReference; path = Cart.swift; sourceTree = "<group>"; };
  BUILT = { isa = PBXBuildFile; fileRef = CART; };
  PHASE = { isa = PBXSourcesBuildPhase; files = (BUILT); };
  SYNC = { isa = PBXFileSystemSynchronizedRootGroup; path = Flows; exceptions = (OUT, IN); sourceTree = "<group>"; };
  OUT = { isa = PBXFileSystemSynchronizedBuildFileExceptionSet; target = UI; membershipExceptions = (Login.swift); };
  IN = { isa = PBXFileSystemSynchronizedBuildFileExceptionSet; target = UNIT; membershipExceptions = (Login.swift); };
  LIST = { isa = XCConfigurationList; buildConfigurations = (DEBUG); };
  DEBUG = { isa = XCBuildConfiguration; buildSettings = { SDKROOT = macosx; }; };
  MAC = { isa = PBXNativeTarget; name = Desk; buildPhases = (PHASE); buildConfigurationList = LIST;
    productType = "com.apple.product-type.bundle.unit-test"; };
  UNIT = { isa = PBXNativeTarget; name = Unit; buildPhases = (PHASE);
    productType = "com.apple.product-type.bundle.unit-test"; };
  UI = { isa = PBXNativeTarget; name = Screens; fileSystemSynchronizedGroups = (SYNC);
    productType = "com.apple.product-type.bundle.ui-testing"; };
}; }`;
const UNIT = { containerPath: 'container:Shop.xcodeproj', identifier: 'UNIT', name: 'Unit' };
const UI = { containerPath: 'container:Shop.xcodeproj', identifier: 'UI', name: 'Screens' };
const KIT = { containerPath: 'container:Kit', identifier: 'Kit-Tests', name: 'Kit-Tests' };
const [CART, LOGIN, HOME] = ['Unit Tests/Cart.swift', 'Flows/Login.swift', 'Flows/Home.swift'];
const [PRICE, TAX] = ['Kit/Checks/Price.swift', 'Kit/Checks/Tax.swift'];
const SCHEME = 'Shop.xcodeproj/xcshareddata/xcschemes/Shop.xcscheme';

const PACKAGE = {
  'Kit/Package.swift': `let package = Package(name: "Kit", targets: [
    // .testTarget(name: "Old", path: "Checks"),
    .testTarget(name: "Kit-Tests", dependencies: [.product(name: "A", package: "B")], path: "Checks"),
  ])`,
  [PRICE]: '@Suite("Prices", .tags(.money)) struct Price {\n  @Test(arguments: [1]) func rounds(to n: Int) {}\n}',
  [TAX]: 'extension Price {\n  struct Tax {\n    @Test(.tags(.slow)) func adds() {}\n  }\n}',
};
const APP = {
  ...PACKAGE,
  'Shop.xcodeproj/project.pbxproj': PBXPROJ,
  [SCHEME]: `<Scheme><TestAction><TestPlans><TestPlanReference reference="container:Plans/All.xctestplan" default="YES"/>
    </TestPlans></TestAction></Scheme>`,
  'Plans/All.xctestplan': { testTargets: [{ target: UNIT }, { target: UI }, { target: KIT }] },
  [CART]: 'class Cart: XCTestCase { func testAdds() {} }\nfinal class GuestCart: Cart {}',
  [LOGIN]: 'struct Login { @Test func signsIn() {} }',
  [HOME]: 'class Home: XCTestCase { func testOpens() {} }',
};
const FILES = [
  [CART, 'T0', 'xctest', 'Cart', 'testAdds'],
  [LOGIN, 'T1', 'swift-testing', 'Login', 'signsIn'],
  [HOME, 'T3', 'xctest', 'Home', 'testOpens'],
  [PRICE, 'T1', 'swift-testing', 'Price', 'rounds'],
  [TAX, 'T2', 'swift-testing', 'Tax', 'adds'],
].map(([file, tier, framework, suite, name]) => ({ file, tier, tests: [{ name, suite: [suite], framework }] }));

function layoutOf(project) {
  return { root: writeProject(project), files: Object.keys(project).toSorted(), has: (path) => path in project };
}

function membershipOf(changes, ...lines) {
  const commands = lines.map((line) => ({ source: 'ci.yml', directory: '', words: line.split(' ') }));
  return ios.membership(layoutOf({ ...APP, ...changes }), FILES, commands);
}

function runBy(line, changes = {}) {
  return [...membershipOf(changes, line).plans.keys()];
}

function runByPlan(...testTargets) {
  return runBy('xcodebuild test -scheme Shop -testPlan PR', { 'PR.xctestplan': { testTargets } });
}

function generated(project) {
  const files = FILES.filter(({ file }) => file in project);
  return ios.generate(files, { layout: layoutOf(project), outDir: 'ci-smoke' });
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
  assert.deepEqual(runByPlan({ target: UNIT, skippedTests: { xctestClasses: [{ name: 'Cart' }] } }), [LOGIN]);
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
    <SkippedTests><Test Identifier="Cart"/></SkippedTests></TestableReference></Scheme>`;
  assert.deepEqual(runBy('xcodebuild test -scheme Shop', { [SCHEME]: scheme }), [LOGIN]);
});

test('a command line narrows what runs', () => {
  assert.deepEqual(runBy('xcodebuild test -scheme Shop -only-testing:Unit -skip-testing Unit/Login'), [CART]);
  assert.deepEqual(runBy('swift test --package-path Kit --filter Price --skip=Tax'), [PRICE]);
});

test('a command that cannot be followed gives a warning, and the plans stand in', () => {
  const { plans, warnings } = membershipOf({}, 'xcodebuild test -scheme Gone');
  assert.deepEqual([...plans.keys()], [CART, LOGIN, HOME, PRICE, TAX]);
  assert.deepEqual(warnings, [
    'Could not tell which Swift tests ci.yml runs: no shared scheme "Gone" was found.',
    'No workflow was seen to run Swift tests, so every .xctestplan is taken to run in CI.',
  ]);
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

test('each tier has a plan that selects its tests and no others', () => {
  const { files, steps } = generated(APP);
  const unit = {
    selectedTests: { suites: [{ name: 'Login' }], xctestClasses: [{ name: 'Cart' }, { name: 'GuestCart' }] },
    target: UNIT,
  };
  const kit = (suite) => ({ selectedTests: { suites: [suite] }, target: KIT });
  assert.deepEqual(Object.fromEntries(files.map(({ path, content }) => [path, JSON.parse(content).testTargets])), {
    'ios/Smoke-T0.xctestplan': [{ selectedTests: ['Cart', 'GuestCart'], target: UNIT }],
    'ios/Smoke-T1.xctestplan': [unit, kit({ name: 'Price', testFunctions: ['rounds(to:)'] })],
    'ios/Smoke-T2.xctestplan': [unit, kit({ name: 'Price' })],
    'ios/Smoke-T3.xctestplan': [{ selectedTests: ['Home'], target: UI }],
  });
  assert.match(JSON.parse(files[0].content).configurations[0].id, /^[\dA-F]{8}(-[\dA-F]{4}){3}-[\dA-F]{12}$/);
  assert.deepEqual(generated(APP).files, files);
  const run =
    'xcodebuild test -project Shop.xcodeproj -scheme Shop -testPlan Smoke-T0 -destination "id=$IOS_SIMULATOR"';
  assert.deepEqual(steps.T0, [{ name: 'Run Smoke-T0', run }]);
});

test('a project in a workspace runs through it', () => {
  const workspace = '<Workspace><FileRef location="group:Shop.xcodeproj"/></Workspace>';
  const { steps } = generated({ ...APP, 'Shop.xcworkspace/contents.xcworkspacedata': workspace });
  assert.match(steps.T0[0].run, /^xcodebuild test -workspace Shop\.xcworkspace -scheme Shop /);
});

test('a bare package runs with filters, and an empty tier runs nothing', () => {
  const step = (tier, filter) => [
    { name: `Run Smoke-${tier}`, run: `swift test --package-path Kit \\\n  --filter ${filter}` },
  ];
  assert.deepEqual(generated(PACKAGE).steps, {
    T0: [],
    T1: step('T1', String.raw`"^Kit_Tests\\.Price/rounds\\(to:\\)(/|\$)"`),
    T2: step('T2', String.raw`'^Kit_Tests\.Price/'`),
  });
});
