/** What fastlane's actions for Apple's systems do, as shell lines. */
import { type Action, type Actions, type Options, UNKNOWN, wordsOf } from '../fastfile.js';
import { shellLine } from '../shell/quote.js';

const FLAGS = {
  workspace: '-workspace',
  project: '-project',
  scheme: '-scheme',
  testplan: '-testPlan',
  configuration: '-configuration',
  sdk: '-sdk',
  xcconfig: '-xcconfig',
  destination: '-destination',
  only_testing: '-only-testing',
  skip_testing: '-skip-testing',
  only_test_configurations: '-only-test-configuration',
  skip_test_configurations: '-skip-test-configuration',
};
const SWITCHES = {
  code_coverage: '-enableCodeCoverage',
  address_sanitizer: '-enableAddressSanitizer',
  thread_sanitizer: '-enableThreadSanitizer',
  parallel_testing: '-parallel-testing-enabled',
};
const SET_UP: Record<string, string> = {
  cocoapods: 'pod install',
  carthage: 'carthage bootstrap --use-xcframeworks',
  xcodegen: 'xcodegen generate',
};

/** Ruby's own words, and the actions that leave nothing that tests need. */
const IDLE =
  /^(?:before_all|puts|p|print|raise|require\w*|sleep|lambda|proc|loop|desc|is_ci|lane_context|setup_\w*(?:ci|travis|jenkins)|skip_docs|opt_out_\w+|\w*fastlane\w*|ensure_\w+|clea[nr]_\w+|reset_\w+|get_\w+|\w*lint|swiftformat|danger|slack)$|[?!]$/;
/** Stands for an action that has no shell line. */
export const LANE_ACTION = 'lane-action';

function destinationOf(device: string): string {
  const [, name = device, version] = /^(.*?) \((\d[\d.]*)\)$/.exec(device) ?? [];
  const system = name.startsWith('Apple TV') ? 'tvOS' : name.startsWith('Apple Watch') ? 'watchOS' : 'iOS';
  return `platform=${system} Simulator,name=${name}${version ? `,OS=${version}` : ''}`;
}

function scanLine(options: Options): string {
  const words = (key: string): string[] => wordsOf(options.get(key));
  const retries = Number(words('number_of_retries')[0]);
  const line = shellLine([
    'xcodebuild',
    options.get('build_for_testing') === 'true' ? 'build-for-testing' : 'test',
    ...Object.entries(FLAGS).flatMap(([key, flag]) =>
      words(key)
        .flatMap((word) => (key.endsWith('_testing') ? word.split(',') : word))
        .flatMap((word) => [flag, word]),
    ),
    ...[...words('device'), ...words('devices')].flatMap((device) => ['-destination', destinationOf(device)]),
    ...Object.entries(SWITCHES).flatMap(([key, flag]) => {
      const value = options.get(key);
      return value === 'true' || value === false ? [flag, value ? 'YES' : 'NO'] : [];
    }),
    ...(retries > 0 ? ['-retry-tests-on-failure', '-test-iterations', String(retries + 1)] : []),
    ...(options.has(UNKNOWN) ? ['-testPlan', UNKNOWN] : []),
  ]);
  const enter = words('package_path').map((path) => `${shellLine(['cd', path])} && `);
  return [...enter, line, ...words('xcargs')].join(' ');
}

function actionLine({ name, options, settingsIn, strings }: Action): string {
  if (name === 'scan' || name === 'run_tests') return scanLine(new Map([...settingsIn('Scanfile'), ...options]));
  if (Object.hasOwn(SET_UP, name)) return SET_UP[name]!;
  if (name === 'xcodes' || name === 'xcversion') {
    // A requirement such as `~> 16.0` names no one version.
    const version = wordsOf(options.get('version')).map((each) => (/^\d/.test(each) ? each : UNKNOWN));
    return shellLine(['xcodes', 'select', ...version]);
  }
  if (name === 'xcode_select') {
    const [path = UNKNOWN, other] = strings().filter((text) => /^\/[\w/. -]*Xcode[\w/. -]*$/.test(text));
    return shellLine(['xcode-select', '--switch', other ? UNKNOWN : path]);
  }
  // A plugin's action, or a lane from another repository.
  const mayTest =
    /(?:^|_)(?:xc|ui)?(?:tests?|scan|xcodebuild)(?:_|$)/.test(name) ||
    (name === 'spm' && options.get('command') === 'test');
  if (mayTest) return `fastlane ${name}`;
  return IDLE.test(name) ? '' : `${LANE_ACTION} ${name}`;
}

export const APPLE_ACTIONS: Actions = { platform: /^(?:ios|mac)$/, lineOf: actionLine };
