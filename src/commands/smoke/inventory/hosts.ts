/** Where a test file runs, by its target or source set. */
import { InputError } from '../../../model/errors.js';
import type { Layout } from '../../../model/layout.js';
import type { Platform } from '../../../model/smoke.js';
import type { TestTarget } from '../../../toolchains/swift/target.js';

/** `ui-runner` is Xcode's, which launches the app and drives it. `device` is Android's. */
export type Host = 'ui-runner' | 'device' | 'local';

/** Only a `com.android.test` module keeps tests in `src/main`. */
const DEVICE_SOURCES = /(?:^|\/)src\/(?:android(?:Instrumented|Device)?Test\w*|main)\//;

async function swiftTargets(layout: Layout): Promise<TestTarget[]> {
  const { readBuild } = await import('../../../toolchains/swift/build.js');
  try {
    return readBuild(layout).targets;
  } catch (error) {
    // The plan reads the build too, and says what is wrong with it.
    if (error instanceof InputError) return [];
    throw error;
  }
}

export async function hostFinder(
  layout: Layout,
  files: Iterable<string>,
): Promise<(path: string, platform: Platform) => Host> {
  const targets = [...files].some((path) => layout.languageOf(path) === 'swift') ? await swiftTargets(layout) : [];
  return (path, platform) => {
    if (platform !== 'ios') return platform === 'android' && DEVICE_SOURCES.test(path) ? 'device' : 'local';
    const drivesUi = targets.find((target) => target.holds(path))?.drivesUi;
    return (drivesUi ?? (/UITests?\//.test(path) && layout.declaredLayerOf(path) === 'e2e')) ? 'ui-runner' : 'local';
  };
}
