/** Which platform a file belongs to. */
import type { Layout } from '../../../model/layout.js';
import type { LanguageId } from '../../../model/project.js';
import type { Platform, SmokeSettings } from '../../../model/smoke.js';
import { androidBuildsOf } from '../../../toolchains/jvm/gradle/android.js';
import { gradleBuildOf } from '../../../toolchains/jvm/gradle/settings.js';
import { globMatcher } from '../../../host/globs.js';
import { folderOf } from '../../../model/paths.js';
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
  { layout }: Workspace,
  testDirs: SmokeSettings['testDirs'],
): (path: string) => Placement | undefined {
  const androidBuilds = androidBuildsOf(layout);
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
