/** Which runner a Python project uses, and how it is started. */
import type { Layout } from '../../model/layout.js';
import { folderOf, isWithin, nameOf, pathIn } from '../../model/paths.js';
import { manifestsOf } from '../manifests-of.js';
import { textOf } from '../read.js';
import { pathBelow } from '../selection.js';
import { testFilesOf } from '../suites.js';
import { isDjangoScript, type Runner, type Start } from './commands.js';
import { pytestSection } from './config.js';
import { type OwnCommand, ownCommandOf } from './own-command.js';
import { declarationsIn } from './stack.js';

export interface Setup {
  /** The project's own where that is plain, else the runner's usual one. */
  start: Start;
  own: OwnCommand | undefined;
}

const IMPORTS_PYTEST = /^(?:import|from) pytest\b/m;
const BARE_TEST = /^(?:async )?def test_(?!suite\b)/m;
const BARE_CLASS = /^class Test\w*(?:\((?:object)?\))?:/m;

function startIn(directory: string, runner: Runner, entry = ['-m', runner]): Start {
  return { runner, directory, before: [], entry, args: [] };
}

/** Django finds tests below the folder that it is started in. An example project's `manage.py` has none there. */
function djangoStart(layout: Layout, directory: string, files: string[], tests: readonly string[]): Start | undefined {
  const [manage] = files
    .filter((file) => nameOf(file) === 'manage.py' && /django/i.test(textOf(layout, file)))
    .map(folderOf)
    .filter((folder) => folder === directory || tests.some((file) => isWithin(folder, file)))
    .toSorted((a, b) => a.length - b.length);
  const script = files.find((file) => pathBelow(directory, file).split('/').length < 3 && isDjangoScript(layout, file));
  if (script && (manage !== directory || folderOf(script) === directory)) {
    return startIn(directory, 'django', [pathBelow(directory, script)]);
  }
  return manage === undefined ? undefined : startIn(manage, 'django', ['manage.py', 'test']);
}

function usualStart(layout: Layout, directory: string): Start {
  const project = layout.projectOf(pathIn(directory, 'any.py'));
  const isOwn = (file: string): boolean => file.endsWith('.py') && layout.projectOf(file) === project;
  const files = layout.files.filter((file) => isOwn(file) && layout.roleOf(file) !== 'excluded');
  const tests = (testFilesOf(layout).get(project) ?? []).filter((file) => /^test.*\.py$|_test\.py$/.test(nameOf(file)));
  const someTest = (holds: (text: string) => boolean): boolean => tests.some((file) => holds(textOf(layout, file)));
  const django = djangoStart(layout, directory, files, tests);
  if (django) {
    // pytest among the requirements is not enough: by itself it makes no test database.
    const manifests = manifestsOf(layout);
    const usesPytest =
      [directory, django.directory].some((folder) => pytestSection(folder, manifests)) ||
      files.some((file) => nameOf(file) === 'conftest.py') ||
      /pytest[-_]django/i.test(declarationsIn(directory, manifests)) ||
      someTest((text) => IMPORTS_PYTEST.test(text));
    return usesPytest ? startIn(directory, 'pytest') : django;
  }
  const needsPytest = (text: string): boolean =>
    IMPORTS_PYTEST.test(text) || BARE_TEST.test(text) || (BARE_CLASS.test(text) && !text.includes('TestCase'));
  const { frameworks = [] } = project ?? {};
  if (frameworks.includes('pytest') || someTest(needsPytest)) return startIn(directory, 'pytest');
  // With no tests, nothing needs to be installed.
  const isUnittest =
    frameworks.includes('unittest') || tests.length === 0 || someTest((text) => text.includes('TestCase'));
  return startIn(directory, isUnittest ? 'unittest' : 'pytest');
}

export function setupOf(layout: Layout, directory: string): Setup {
  const own = ownCommandOf(layout, directory);
  if (!own) return { start: usualStart(layout, directory), own };
  if (own.isPlain) return { start: own.start, own };
  const { runner } = own.start;
  return { start: runner === 'django' ? { ...own.start, args: [] } : startIn(directory, runner), own };
}
