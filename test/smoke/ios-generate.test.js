import assert from 'node:assert/strict';
import { test } from 'node:test';
import { APP, CART, generated, HOME, KIT, LOGIN, PACKAGE, SCHEME, UI, UNIT, workflow } from './ios-support.js';

const TEST = 'xcodebuild test -scheme Shop';
const RUN_T0 = { name: 'Run Smoke-T0', run: 'bash ci-smoke/ios/Smoke-T0.sh' };

test('each tier has a plan that selects its tests and no others', () => {
  const { files: all, steps, command } = generated(APP);
  const files = all.filter(({ path }) => path.endsWith('.xctestplan'));
  const unit = {
    selectedTests: { suites: [{ name: 'Login' }], xctestClasses: [{ name: 'Cart' }, { name: 'GuestCart' }] },
    target: UNIT,
  };
  const kit = (suite) => ({ selectedTests: { suites: [suite] }, target: KIT });
  assert.deepEqual(Object.fromEntries(files.map(({ path, content }) => [path, JSON.parse(content).testTargets])), {
    'ios/Smoke-T0.xctestplan': [{ selectedTests: ['Cart', 'GuestCart'], target: UNIT }],
    'ios/Smoke-T1.xctestplan': [unit, kit({ name: 'Price', testFunctions: ['rounds(to:)'] })],
    'ios/Smoke-T2.xctestplan': [{ target: UNIT }, { target: KIT }],
    'ios/Smoke-T3.xctestplan': [{ selectedTests: ['Home'], target: UI }],
  });
  assert.match(JSON.parse(files[0].content).configurations[0].id, /^[\dA-F]{8}(-[\dA-F]{4}){3}-[\dA-F]{12}$/);
  assert.deepEqual(generated(APP).files, all);
  assert.deepEqual(steps.T0, [RUN_T0]);
  assert.equal(
    command('Smoke-T1'),
    'xcodebuild test -project Shop.xcodeproj -scheme Shop -testPlan All -destination "id=$udid" ' +
      '-only-testing:Unit/Login -only-testing:Unit/Cart -only-testing:Unit/GuestCart ' +
      "'-only-testing:Kit-Tests/Price/rounds(to:)' '-only-testing:Kit-Tests/Price/rounds(to:)()'",
  );
});

test('a generated plan is named only once the scheme references it, and is no source for the next', () => {
  const path = 'ci-smoke/ios/Smoke-T0.xctestplan';
  const first = generated(APP);
  const { command, text } = generated({
    ...APP,
    ...workflow([`${TEST} -testPlan Smoke-T0`]),
    [path]: first.text('Smoke-T0.xctestplan'),
    [SCHEME]: APP[SCHEME].replace('</TestPlans>', `<TestPlanReference reference="container:${path}"/></TestPlans>`),
  });
  assert.match(command('Smoke-T0'), /-testPlan Smoke-T0 -destination "id=\$udid"$/);
  assert.equal(text('Smoke-T1.sh'), first.text('Smoke-T1.sh'));
});

test('putting the workflow to use changes nothing, and it keeps the settings of the job that it replaces', () => {
  const today = workflow(['bin/bootstrap', `${TEST} -destination name=Phone -skipMacroValidation`]);
  const { files, steps } = generated({ ...APP, ...today });
  const inUse = {
    ...APP,
    ...Object.fromEntries(files.map(({ path, content }) => [`ci-smoke/${path}`, content])),
    '.github/workflows/a.yml': Object.values(workflow(steps.T2))[0],
  };
  for (const again of [generated({ ...inUse, ...today }), generated(inUse)])
    assert.deepEqual([again.files, again.steps], [files, steps]);
});

test('targets keep the scheme, options and skips of their own plan', () => {
  const defaultOptions = {
    environmentVariableEntries: [{ key: 'UNIT', value: '1' }],
    testRepetitionMode: 'retryOnFailure',
  };
  const configurations = [{ name: 'German', options: { language: 'de' } }];
  const unit = { target: UNIT, parallelizable: false, skippedTests: ['GuestCart'] };
  const { plan, notes } = generated({
    ...APP,
    'Plans/All.xctestplan': { configurations, defaultOptions, testTargets: [unit] },
    [SCHEME.replace('Shop.xcscheme', 'Screens.xcscheme')]: `<Scheme>
      <TestAction shouldUseLaunchSchemeArgsEnv="YES" region="GB"><Testables><TestableReference>
        <BuildableReference BlueprintIdentifier="UI"/></TestableReference></Testables></TestAction>
      <LaunchAction><CommandLineArgument argument="-demo" isEnabled="YES"/>
        <EnvironmentVariable key="OFF" value="1" isEnabled="NO"/></LaunchAction></Scheme>`,
  });
  const own = plan('Smoke-Shop-T0');
  assert.deepEqual([own.defaultOptions, own.configurations[0].options], [defaultOptions, { language: 'de' }]);
  assert.deepEqual(own.testTargets, [{ target: UNIT, parallelizable: false, selectedTests: ['Cart'] }]);
  assert.deepEqual(plan('Smoke-Shop-T2').testTargets, [unit]);
  const screens = plan('Smoke-Screens-T3');
  assert.deepEqual(screens.testTargets, [{ selectedTests: ['Home'], target: UI }]);
  assert.deepEqual(screens.defaultOptions, {
    codeCoverage: false,
    commandLineArgumentEntries: [{ argument: '-demo' }],
    region: 'GB',
  });
  assert.match(notes.join('\n'), /package in Kit .* needs iOS/);
});

test("a job's runner, set-up, environment, destination and flags are carried over", () => {
  const select = { uses: 'maxim-lobanov/setup-xcode@v1', with: { 'xcode-version': '${{ matrix.xcode }}' } };
  const { runsOn, steps, command, notes, notCarried } = generated({
    ...APP,
    ...workflow(
      [
        { uses: 'actions/checkout@v4' },
        { uses: 'actions/cache@v4', id: 'pods' },
        select,
        { run: 'bin/bootstrap', if: "steps.pods.outputs.cache-hit != 'true'" },
        'xcodebuild build-for-testing -scheme Shop CODE_SIGNING_ALLOWED=NO',
        'bin/count-warnings',
        {
          run: 'TEST_RUNNER_MODE=ci xcodebuild test-without-building -scheme Shop -destination name=Phone -skip-testing:Unit/Login -resultBundlePath out',
          env: { KEY: '${{ secrets.KEY }}', LOCAL: '${{ steps.pods.outputs.key }}' },
        },
      ],
      { strategy: { matrix: { xcode: ['16.4'] } } },
    ),
  });
  assert.equal(runsOn, 'macos-15');
  assert.deepEqual(steps.T0, [
    { ...select, with: { 'xcode-version': '16.4' } },
    { run: 'bin/bootstrap' },
    { ...RUN_T0, env: { KEY: '${{ secrets.KEY }}', TEST_RUNNER_MODE: 'ci' } },
  ]);
  assert.match(command('Smoke-T0'), /-destination name=Phone CODE_SIGNING_ALLOWED=NO -skip-testing:Unit\/Login -only/);
  assert.equal(notCarried[0].what, 'the step "bin/count-warnings"');
  assert.ok(notes.some((note) => note.startsWith('No tier runs') && note.endsWith(`${LOGIN}.`)));
});

test('an action that builds gives the set-up inside it', () => {
  const inner = ['brew bundle', 'xcodebuild build -scheme Shop'].map((run) => ({ run, shell: 'bash' }));
  const { steps } = generated({
    ...APP,
    '.github/actions/build/action.yml': JSON.stringify({ runs: { using: 'composite', steps: inner } }),
    ...workflow([{ uses: './.github/actions/build' }, TEST]),
  });
  assert.deepEqual(steps.T0, [inner[0], RUN_T0]);
});

test('a release job gives neither its secrets nor its other steps', () => {
  const job = { env: { SIGNING_KEY: '${{ secrets.SIGNING_KEY }}' } };
  const { steps } = generated({
    ...APP,
    ...workflow(['bin/bump-version', 'pod install && git push', 'brew install sourcery', TEST], job, 'push'),
  });
  assert.deepEqual(steps.T0, [{ run: 'brew install sourcery' }, RUN_T0]);
});

test('a lane gives its device, retries and pods', () => {
  const { steps, command } = generated({
    ...APP,
    ...workflow(['fastlane unit']),
    Podfile: '',
    'fastlane/Fastfile':
      'lane :unit do\n cocoapods\n scan(scheme: "Shop", device: "iPhone 16 (18.1)", number_of_retries: 2)\nend',
  });
  assert.deepEqual(steps.T0, [{ name: 'Run pod install', run: 'pod install' }, RUN_T0]);
  assert.match(
    command('Smoke-T0'),
    /-workspace Shop\.xcworkspace .*name=iPhone 16,OS=18\.1' -retry-tests-on-failure -test-iterations 3 /,
  );
});

test('a project in a workspace runs through it', () => {
  const workspace = '<Workspace><FileRef location="group:Shop.xcodeproj"/></Workspace>';
  const { command } = generated({ ...APP, 'Shop.xcworkspace/contents.xcworkspacedata': workspace });
  assert.match(command('Smoke-T0'), /^xcodebuild test -workspace Shop\.xcworkspace -scheme Shop /);
});

test('a function that is not among the listed tests gives no selector', () => {
  const { command } = generated({ ...APP, [LOGIN]: `${APP[LOGIN]}\n@Test func misread() {}` });
  assert.doesNotMatch(command('Smoke-T1'), /misread/);
});

test('Objective-C tests stay in the release tier', () => {
  const { command } = generated({ ...APP, 'Flows/Old.m': '@implementation OldTests\n- (void)testOpens {}\n@end' });
  assert.match(command('Smoke-T2'), / -only-testing:Screens\/OldTests /);
  assert.doesNotMatch(command('Smoke-T1'), /Screens/);
});

test('a project that XcodeGen writes is read from its spec, and has scripts without plans', () => {
  const { steps, command, text } = generated({
    [CART]: APP[CART],
    'project.yml':
      'name: Shop\ninclude: [Unit Tests/target.yml]\ntargets: { App: { scheme: { testTargets: [Unit] } } }',
    'Unit Tests/target.yml': 'targets: { Unit: { type: bundle.unit-test, platform: iOS, sources: [.] } }',
  });
  assert.match(steps.T0[0].run, /\nxcodegen generate --spec project\.yml /);
  assert.match(command('Smoke-T0'), /-project Shop\.xcodeproj -scheme App .* -only-testing:Unit\/Cart /);
  assert.equal(text('Smoke-T0.xctestplan'), undefined);
});

test("without a known scheme, today's step runs whole, or the job fails", () => {
  const sources = { [CART]: APP[CART], [HOME]: APP[HOME] };
  const { steps } = generated({ ...sources, ...workflow(['tuist install', 'tuist test']) });
  assert.deepEqual(steps.T0, [{ run: 'tuist install' }, { run: 'tuist test' }]);
  assert.match(generated(sources).steps.T0[0].run, /No shared scheme.*\nexit 1$/);
});

test('a bare package runs with filters, and an empty tier runs nothing', () => {
  const { steps, command } = generated(PACKAGE);
  assert.deepEqual(steps.T0, []);
  assert.equal(
    command('Smoke-T1'),
    String.raw`swift test --package-path Kit --filter "^Kit_Tests\\.Price/rounds\\(to:\\)(/|\$)"`,
  );
  assert.equal(command('Smoke-T2'), String.raw`swift test --package-path Kit --filter '^Kit_Tests\.'`);
});

test('a package that needs iOS does not go to swift test', () => {
  const toolOf = (changes) =>
    generated({ ...PACKAGE, ...changes })
      .command('Smoke-T2')
      .split(' ')[0];
  const on = (systems) => ({
    'Kit/Package.swift': PACKAGE['Kit/Package.swift'].replace('targets:', `platforms: [${systems}], targets:`),
  });
  assert.equal(toolOf(on('.iOS(.v17)')), 'xcodebuild');
  assert.equal(toolOf(on('.iOS(.v17), .macOS(.v14)')), 'swift');
  assert.equal(toolOf({ 'Kit/Sources/Kit/View.swift': 'import UIKit' }), 'xcodebuild');
  assert.equal(toolOf({ 'Kit/Sources/Kit/View.swift': '#if os(iOS)\nimport UIKit\n#endif' }), 'swift');
});

test("a package's script has the variables and skips of its own plan", () => {
  const variables = (value) => ({ environmentVariableEntries: [{ key: 'host', value }] });
  const { command } = generated({
    ...PACKAGE,
    'Kit.xctestplan': {
      configurations: [{ enabled: false, options: variables('off') }, { options: variables('a b') }],
      defaultOptions: variables('shared'),
      testTargets: [{ target: KIT, skippedTests: ['Price/Tax'] }],
    },
  });
  assert.match(command('Smoke-T2'), /^env 'host=a b' swift test --package-path Kit --filter \S+rounds\S+$/);
});

test("a build setting keeps Xcode's own references, and not a command's output", () => {
  const { command } = generated({ ...APP, ...workflow([`${TEST} FLAGS='$(inherited) -DCI' ROOT="$(pwd)"`]) });
  assert.match(command('Smoke-T0'), / "FLAGS=\\\$\(inherited\) -DCI" -only-testing/);
});
