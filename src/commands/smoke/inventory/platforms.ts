/** Which platform a file belongs to. */
import type { Layout } from '../../../model/layout.js';
import type { LanguageId } from '../../../model/project.js';
import type { Platform, SmokeSettings } from '../../../model/smoke.js';
import { gradleBuildOf } from '../../../toolchains/jvm/gradle-build.js';
import { globMatcher } from '../../../host/globs.js';
import { folderOf, nameOf } from '../../../model/paths.js';
import type { Workspace } from '../../../analysis/workspace/index.js';

const PLATFORM_OF: Partial<Record<LanguageId, Platform>> = {
  swift: 'ios',
  kotlin: 'jvm',
  java: 'jvm',
  javascript: 'node',
  typescript: 'node',
  python: 'python',
  go: 'go',
};

const GRADLE_FILE = /^build\.gradle(?:\.kts)?$/;
const ANDROID_PLUGIN = /com\.android\.(?:application|library|test)\b|plugins\.android\b|^[ \t]*android\s*\{/m;

/** What the file's language alone tells: Android code is `jvm` here. */
export function basePlatformOf(layout: Layout, path: string): Platform | undefined {
  const language = layout.languageOf(path);
  return language && PLATFORM_OF[language];
}

export interface Placement {
  platform: Platform;
  /** False when its platform has `testDirs`, and it is in none of them. */
  included: boolean;
}

export function platformFinder(
  { layout, linker }: Workspace,
  testDirs: SmokeSettings['testDirs'],
): (path: string) => Placement | undefined {
  const isAndroidSign = (path: string): boolean =>
    nameOf(path) === 'AndroidManifest.xml' ||
    (GRADLE_FILE.test(nameOf(path)) && ANDROID_PLUGIN.test(linker.sources.text(path) ?? ''));
  const androidBuilds = new Set(
    layout.files
      .filter((path) => isAndroidSign(path) && layout.roleOf(path) !== 'excluded')
      .map((path) => gradleBuildOf(layout, folderOf(path))),
  );
  const matchers = new Map(
    Object.entries(testDirs)
      .filter(([, folders]) => folders.length > 0)
      .map(([platform, folders]) => [platform, globMatcher(folders)]),
  );
  const jvmPlatformOf = (path: string): Platform =>
    (['android', 'jvm'] as const).find((platform) => matchers.get(platform)?.(path)) ??
    (androidBuilds.has(gradleBuildOf(layout, folderOf(path))) || path.includes('src/androidTest') ? 'android' : 'jvm');

  return (path) => {
    const base = basePlatformOf(layout, path);
    if (!base) return undefined;
    const platform = base === 'jvm' ? jvmPlatformOf(path) : base;
    return { platform, included: matchers.get(platform)?.(path) ?? true };
  };
}
