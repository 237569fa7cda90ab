import type { Layout } from '../../../model/layout.js';
import { memoised } from '../../../model/memo.js';
import { folderOf, nameOf } from '../../../model/paths.js';
import { textOf } from '../../read.js';
import { gradleBuildOf } from './settings.js';

const BUILD_SCRIPT = /^build\.gradle(?:\.kts)?$/;
const ANDROID_PLUGIN = /com\.android\.(?:application|library|test)\b|plugins\.android\b|^[ \t]*android\s*\{/m;

/** The folders of the builds that have an Android module. `undefined` stands for Android code that no build holds. */
export const androidBuildsOf = memoised((layout: Layout): Set<string | undefined> => {
  const isSign = (path: string): boolean =>
    nameOf(path) === 'AndroidManifest.xml' ||
    (BUILD_SCRIPT.test(nameOf(path)) && ANDROID_PLUGIN.test(textOf(layout, path)));
  const signs = layout.files.filter((path) => isSign(path) && layout.roleOf(path) !== 'excluded');
  return new Set(signs.map((path) => gradleBuildOf(layout, folderOf(path))));
});
