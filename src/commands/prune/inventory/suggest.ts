import { join, posix, relative, sep } from 'node:path';
import { groupBy } from '../../../model/group.js';
import { compareText, plural } from '../../../model/words.js';
import type { Workspace } from '../../../analysis/workspace/index.js';
import { browserTestsIn } from './index.js';

const MOST = 8;
const SUITE_FOLDER = /^(?:.*?\/)??(?:system|features?|selenium|e2e|cypress|playwright)(?=\/)/;
/** Spares parsing every unit test of a large repository for one error message. */
const MAY_DRIVE = /visit|goto|\bcy\.|selenium|driver|capybara|playwright|puppeteer|browse|feature|system/i;

/** The folders of the whole root that hold browser tests, as they would be typed in `cwd`. */
export async function suggestFolders(workspace: Workspace, cwd: string): Promise<string> {
  const { layout, linker } = workspace;
  const inScope = (path: string): boolean =>
    layout.roleOf(path) === 'test' &&
    (SUITE_FOLDER.test(path) ||
      layout.configuredLayerOf(path) === 'e2e' ||
      MAY_DRIVE.test(linker.sources.text(path) ?? ''));
  const { tests } = await browserTestsIn({ ...workspace, inScope });
  if (tests.length === 0) return `No Capybara, Selenium, Cypress or Playwright test was found in ${layout.root}.`;
  const folders = [...groupBy(tests, ({ file }) => SUITE_FOLDER.exec(file.path)?.[0] ?? posix.dirname(file.path))];
  const lines = folders
    .toSorted(([a, inA], [b, inB]) => inB.length - inA.length || compareText(a, b))
    .slice(0, MOST)
    .map(([folder, own]) => {
      const typed = relative(cwd, join(layout.root, folder)).split(sep).join('/') || '.';
      return `  ${typed} (${plural(own.length, 'test')})`;
    });
  const rest = folders.length > MOST ? [`  and ${folders.length - MOST} more`] : [];
  return ['These folders hold browser tests:', ...lines, ...rest].join('\n');
}
