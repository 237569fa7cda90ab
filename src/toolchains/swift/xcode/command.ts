/** An xcodebuild command line, taken apart. */
export interface XcodebuildCommand {
  actions: string[];
  /** The workspace or project, as it is written. */
  container?: string;
  scheme?: string;
  plan?: string;
  destination?: string;
  only: string[];
  skipped: string[];
  /** The other flags, each with its value, and the build settings. */
  options: string[][];
}

const ACTION = /^(?:build|build-for-testing|test|test-without-building|clean|analyze|archive|docbuild|install)$/;
const SETTING = /^[A-Z_][A-Z\d_]*(?:\[.*\])?=/;
/** Those that say where one run's output goes are of no use to another. */
const NOT_OPTIONS =
  /^-(?:workspace|project|scheme|testPlan|destination|(?:only|skip)-testing|xctestrun|(?:resultBundle|resultStream|testProducts)Path)$/;

/** In a build setting, Xcode fills these in, and no shell does. */
const XCODE_REFERENCE = /\$\((?:inherited|SRCROOT|SDKROOT|PROJECT_DIR|(?:PROJECT|TARGET|PRODUCT)_NAME)\)/g;

export function isUnexpanded(word: string): boolean {
  const own = SETTING.test(word)
    ? word.replaceAll(XCODE_REFERENCE, '').replaceAll(`$(${word.split('=')[0]})`, '')
    : word;
  return /\$[\w({@*]|`/.test(own);
}

export function readXcodebuild(args: readonly string[]): XcodebuildCommand {
  const groups: string[][] = [];
  for (const word of args.flatMap((each) => /^(-(?:only|skip)-testing)[:=](.*)/s.exec(each)?.slice(1) ?? each)) {
    const last = groups.at(-1);
    const isOpen = last?.length === 1 && last[0]!.startsWith('-');
    const isValue =
      isOpen && (NOT_OPTIONS.test(last[0]!) || !(word.startsWith('-') || ACTION.test(word) || SETTING.test(word)));
    if (isValue) last.push(word);
    else groups.push([word]);
  }
  const values = (flag: string): string[] => groups.flatMap(([name, value]) => (name === flag ? (value ?? []) : []));
  return {
    actions: groups.map(([word = '']) => word).filter((word) => ACTION.test(word)),
    container: values('-workspace')[0] ?? values('-project')[0],
    scheme: values('-scheme')[0],
    plan: values('-testPlan')[0],
    destination: values('-destination')[0],
    only: values('-only-testing'),
    skipped: values('-skip-testing'),
    options: groups.filter(([word = '']) => !ACTION.test(word) && !NOT_OPTIONS.test(word)),
  };
}
