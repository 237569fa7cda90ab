import { load } from '../../dist/commands/smoke/platforms/ios/index.js';
import { writeProject } from '../support/project.js';

const ios = await load();

export const PBXPROJ = `// !$*UTF8*$!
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
export const UNIT = { containerPath: 'container:Shop.xcodeproj', identifier: 'UNIT', name: 'Unit' };
export const UI = { containerPath: 'container:Shop.xcodeproj', identifier: 'UI', name: 'Screens' };
export const KIT = { containerPath: 'container:Kit', identifier: 'Kit-Tests', name: 'Kit-Tests' };
export const [CART, LOGIN, HOME] = ['Unit Tests/Cart.swift', 'Flows/Login.swift', 'Flows/Home.swift'];
export const [PRICE, TAX] = ['Kit/Checks/Price.swift', 'Kit/Checks/Tax.swift'];
export const SCHEME = 'Shop.xcodeproj/xcshareddata/xcschemes/Shop.xcscheme';

export const PACKAGE = {
  'Kit/Package.swift': `let package = Package(name: "Kit", targets: [
    // .testTarget(name: "Old", path: "Checks"),
    .testTarget(name: "Kit-Tests", dependencies: [.product(name: "A", package: "B")], path: "Checks"),
  ])`,
  [PRICE]: '@Suite("Prices", .tags(.money)) struct Price {\n  @Test(arguments: [1]) func rounds(to n: Int) {}\n}',
  [TAX]: 'extension Price {\n  struct Tax {\n    @Test(.tags(.slow)) func adds() {}\n  }\n}',
};
export const APP = {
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

/** A step is its script, or its keys. */
export function workflow(steps, job = {}, on = 'pull_request') {
  const own = steps.map((step) => (typeof step === 'string' ? { run: step } : step));
  return {
    '.github/workflows/ci.yml': JSON.stringify({ on, jobs: { test: { 'runs-on': 'macos-15', ...job, steps: own } } }),
  };
}

export function membershipOf(changes, ...lines) {
  return ios.membership(layoutOf({ ...APP, ...workflow(lines), ...changes }), FILES, []);
}

export function runBy(line, changes = {}) {
  const { plans, warnings } = membershipOf(changes, line);
  return warnings.length > 0 ? 'unknown' : [...plans.keys()];
}

/** `plan` and `command` give a generated plan, and the last command of a generated script on one line. */
export function generated(project) {
  const planned = FILES.filter(({ file }) => file in project);
  const result = ios.generate(planned, { layout: layoutOf(project), outDir: 'ci-smoke' });
  const text = (name) => result.files.find(({ path }) => path === `ios/${name}`)?.content;
  return {
    ...result,
    text,
    plan: (name) => JSON.parse(text(`${name}.xctestplan`)),
    command: (name) => text(`${name}.sh`)?.replaceAll(' \\\n ', '').trim().split('\n').at(-1),
  };
}
