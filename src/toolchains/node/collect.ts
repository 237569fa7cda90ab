/** What a script's run came to. */
import { resolve } from 'node:path';
import { exists } from '../../host/exists.js';
import { writeScratch } from '../../host/scratch.js';
import { readChunks } from '../../host/stream.js';
import type { Collected, Ending, Launch } from '../adapter.js';
import { suiteFault } from '../faults.js';
import { runnersOfFile } from './files.js';
import { type Journal, printedFaults, readJournal } from './journal.js';
import { addCommand, managerOf } from './packages.js';
import { ownResults } from './parts.js';
import type { NodeSuite } from './suites.js';

/** The runners that testworth has a reporter for. */
const COUNTED = new Set(['vitest', 'jest', 'mocha', 'node:test', 'playwright']);
const NO_TESTS = /^(?:Error: )?No test(?:s| files) found|^Could not find '/m;
const NO_BROWSER = /Executable doesn't exist at .*/;
const BAILED = /^Testing stopped early after/;

/** A report's paths start from its runner's folder, which in a workspace is not the suite's. */
function coverageFiles({ coverage }: Journal): string[] {
  return coverage.flatMap(({ coverage: report, directory }) => {
    const text = exists(report) ? [...readChunks(report)].join('') : '';
    if (text.trim() === '') return [];
    writeScratch(
      report,
      text.replaceAll(/(?<=^SF:).+/gm, (path) => resolve(directory, path)),
    );
    return [report];
  });
}

export function collect(suite: NodeSuite, launch: Launch, path: string, ending: Ending): Collected {
  const { layout, directory } = launch;
  const journal = readJournal(path, directory);
  const { tests, started } = journal;
  const faults = journal.faults.filter(({ message }) => !NO_TESTS.test(message) && !BAILED.test(message));
  const foundNone = journal.faults.length > 0 || NO_TESTS.test(ending.tail);
  if (tests.length + faults.length === 0 && !ending.cutShort && foundNone) return { tests, faults, noTests: true };
  const isUnexplained =
    started.size > 0 && ending.exitCode !== 0 && !ending.cutShort && tests.length + faults.length === 0;
  if (isUnexplained) faults.push(...printedFaults(ending.tail, directory));
  const noBrowser = tests.map(({ message }) => NO_BROWSER.exec(message ?? '')?.[0]).find(Boolean);
  if (noBrowser && started.has('playwright'))
    faults.push(suiteFault('Browser', `${noBrowser}. Run: npx playwright install`));
  const manager = managerOf(layout, suite.project.directory);
  const isCounted = (file: string): boolean =>
    started.size > 0 && runnersOfFile(layout, file).some((id) => COUNTED.has(id));
  return {
    tests: ownResults(tests, launch),
    faults,
    uncounted: started.size === 0 ? 'all' : suite.testFiles.filter((file) => !isCounted(file)),
    coverageFiles: coverageFiles(journal),
    warnings: [...journal.lacks].map(
      (name) => `There is no coverage without ${name}. Install it: ${addCommand(manager, name)}`,
    ),
  };
}
