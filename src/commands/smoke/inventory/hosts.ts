/** Where a test file runs and what code it sees, by its target or source set. */
import type { Linker } from '../../../analysis/link/linker.js';
import { InputError } from '../../../model/errors.js';
import type { Layout } from '../../../model/layout.js';
import type { Platform } from '../../../model/smoke.js';
import type { TestTarget } from '../../../toolchains/swift/target.js';
import { loadSwiftGrammar } from '../../../toolchains/swift/syntax.js';

/** `ui-runner` is Xcode's, which launches the app and drives it. `device` is Android's. */
export type Host = 'ui-runner' | 'device' | 'local';

/** Only a `com.android.test` module keeps tests in `src/main`. */
const DEVICE_SOURCES = /(?:^|\/)src\/(?:android(?:Instrumented|Device)?Test\w*|main)\//;

export async function swiftTargets(layout: Layout, files: Iterable<string>): Promise<TestTarget[]> {
  if (![...files].some((path) => layout.languageOf(path) === 'swift')) return [];
  const { readBuild } = await import('../../../toolchains/swift/build.js');
  await loadSwiftGrammar();
  try {
    return readBuild(layout).targets;
  } catch (error) {
    // The plan reads the build too, and says what is wrong with it.
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** A test target sees the code of another only by importing it. Of a file in no test target, nothing is known. */
export function hiddenCodeFinder(targets: readonly TestTarget[], { sources }: Linker): Linker['isHiddenFrom'] {
  const known = new Map<string, [index: number, name: string][]>();
  const find = (path: string): [index: number, name: string][] => {
    if (!known.has(path)) {
      known.set(
        path,
        targets.flatMap((target, index) => (target.holds(path) ? [[index, target.name]] : [])),
      );
    }
    return known.get(path)!;
  };
  const targetsOf = sources.dependencyLog?.repeated('targets', find) ?? find;
  return (from, path) => {
    const [own, others] = [targetsOf(from.path), targetsOf(path)];
    const isSeen = ([index, name]: [number, string]): boolean =>
      own.some(([other]) => other === index) || from.imports.some(({ module }) => module === name);
    return own.length > 0 && others.length > 0 && !others.some(isSeen);
  };
}

export function hostFinder(layout: Layout, targets: readonly TestTarget[]): (path: string, platform: Platform) => Host {
  return (path, platform) => {
    if (platform !== 'ios') return platform === 'android' && DEVICE_SOURCES.test(path) ? 'device' : 'local';
    const drivesUi = targets.find((target) => target.holds(path))?.drivesUi;
    return (drivesUi ?? (/UITests?\//.test(path) && layout.declaredLayerOf(path) === 'e2e')) ? 'ui-runner' : 'local';
  };
}
