/** Which of RSpec, Minitest and test-unit runs each file. */
import { groupBy } from '../../model/group.js';
import type { Layout } from '../../model/layout.js';
import { nameOf, pathIn } from '../../model/paths.js';
import type { Suite } from '../adapter.js';
import { withoutComments } from '../manifests.js';
import { textOf } from '../read.js';
import { suitesOf } from '../suites.js';
import { ruby } from './stack.js';

const TEST_FILE = /^(?:test|spec|tc)[_-](?!helper\.)|[_-](?:test|spec)\.rb$/;
const HELPER = /^(?:test[_-])?helper\.rb$/;
const TEST_UNIT = /\bTest::Unit::TestCase\b|(?:\brequire|\bgem|_dependency)[ (]+['"]test[/-]unit['"]/;
const MINITEST = /\bMini[tT]est::(?:Test|Spec)\b|['"](?:minitest\/autorun|rails\/test_help)['"]/;

/** Whether a runner loads the file for its name. */
export function isLoaded(path: string): boolean {
  return TEST_FILE.test(nameOf(path));
}

/** The runner that the first of these files to name one names. */
function runnerNamedIn(layout: Layout, files: readonly string[]): string | undefined {
  for (const file of files) {
    const text = withoutComments(textOf(layout, file));
    if (MINITEST.test(text)) return 'minitest';
    if (TEST_UNIT.test(text)) return 'test-unit';
  }
  return undefined;
}

function suitesIn(layout: Layout, { project, testFiles }: Suite): Suite[] {
  const { directory, frameworks } = project;
  const named = testFiles.filter(isLoaded);
  const helpers = layout.filesIn(pathIn(directory, 'test')).filter((path) => HELPER.test(nameOf(path)));
  const manifests = layout.filesIn(directory).filter((path) => ruby.marker.test(nameOf(path)));
  const usual =
    runnerNamedIn(layout, [...helpers, ...named]) ??
    frameworks.find((id) => id === 'minitest') ??
    runnerNamedIn(layout, manifests);
  const hasRspec = frameworks.includes('rspec');
  // What `bin/rails test` leaves out, such as a plugin's old tests, lacks the application's set-up.
  const isRails = layout.has(pathIn(directory, 'bin/rails'));
  const byRunner = groupBy(named, (path) =>
    hasRspec && (path.endsWith('_spec.rb') || !usual)
      ? 'rspec'
      : (runnerNamedIn(layout, isRails ? [] : [path]) ?? usual),
  );
  // Beside one that has files, a runner without is only some gem's dependency.
  if (byRunner.size === 0) byRunner.set(hasRspec ? 'rspec' : usual, []);
  // Shared examples and mixins run through the files that load them.
  for (const path of testFiles.filter((file) => !isLoaded(file) && !file.endsWith('helper.rb'))) {
    byRunner.get(hasRspec && (/(?:^|\/)spec\//.test(path) || !usual) ? 'rspec' : usual)?.push(path);
  }
  return [...byRunner].flatMap(([runner, files]) => (runner ? [{ project, runner, testFiles: files }] : []));
}

export function rubySuites(layout: Layout): Suite[] {
  return suitesOf(layout, 'ruby', ({ stack }) => stack === 'ruby').flatMap((suite) => suitesIn(layout, suite));
}
