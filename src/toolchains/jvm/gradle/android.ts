import type { Layout } from '../../../model/layout.js';
import { folderOf, nameOf } from '../../../model/paths.js';
import { textOf } from '../../read.js';
import { gradleBuildOf } from './settings.js';

const BUILD_SCRIPT = /^build\.gradle(?:\.kts)?$/;
const ANDROID_PLUGIN = /com\.android\.(?:application|library|test)\b|plugins\.android\b|^[ \t]*android\s*\{/m;

const buildsByLayout = new WeakMap<Layout, Set<string | undefined>>();

/** The folders of the builds that have an Android module. `undefined` stands for Android code that no build holds. */
export function androidBuildsOf(layout: Layout): Set<string | undefined> {
  if (buildsByLayout.has(layout)) return buildsByLayout.get(layout)!;
  const isSign = (path: string): boolean =>
    nameOf(path) === 'AndroidManifest.xml' ||
    (BUILD_SCRIPT.test(nameOf(path)) && ANDROID_PLUGIN.test(textOf(layout, path)));
  const signs = layout.files.filter((path) => isSign(path) && layout.roleOf(path) !== 'excluded');
  const builds = new Set(signs.map((path) => gradleBuildOf(layout, folderOf(path))));
  buildsByLayout.set(layout, builds);
  return builds;
}
