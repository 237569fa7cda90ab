/** Finds the tests that rows and citations point at, anywhere in the root. */
import { posix } from 'node:path';
import type { PruneRow } from '../../../model/prune.js';
import { type ReadFile, readTestFiles, type Workspace } from '../../../analysis/workspace/index.js';
import type { BrowserTest, Citation } from '../reading.js';
import { firstLineOf } from './index.js';

/** Exactly one `path:line`. */
export function citationIn(cell: string): Citation | undefined {
  const [, file, line] = /^([^:\n]+):([1-9]\d*)$/.exec(cell.trim()) ?? [];
  return file ? { file, line: Number(line) } : undefined;
}

export function plainPath(path: string): string {
  return posix.normalize(path.replaceAll('\\', '/'));
}

/** A spreadsheet may trim a title, change its line breaks or swallow a leading apostrophe. */
function looseTitle(title: string): string {
  return title.replaceAll(/\s+/g, ' ').trim().replace(/^'/, '').normalize();
}

export class TestIndex {
  readonly #files = new Map<string, BrowserTest[]>();

  constructor(readonly workspace: Workspace) {}

  /** The tests whose first line it is, or else those whose title is on it. */
  async at({ file, line }: Citation): Promise<BrowserTest[]> {
    const tests = await this.#testsIn(this.workspace.layout.has(file) ? file : plainPath(file));
    const starting = tests.filter((found) => firstLineOf(found) === line);
    return starting.length > 0 ? starting : tests.filter(({ lines, test }) => lines.lineAt(test.nameStart) === line);
  }

  /** The tests that have the row's place and title: one, unless the code has changed or a line holds twins. */
  async testsOf(row: PruneRow): Promise<BrowserTest[]> {
    return (await this.at(row)).filter(({ test }) => looseTitle(test.name) === looseTitle(row.test_name));
  }

  async #testsIn(path: string): Promise<BrowserTest[]> {
    let tests = this.#files.get(path);
    if (!tests) {
      const reads: ReadFile[] = [];
      const one = { ...this.workspace, inScope: (other: string) => other === path, onProgress: undefined };
      await readTestFiles(one, 'inventory', (read) => reads.push(read));
      tests = reads.flatMap((read) => read.file.tests.map((test) => ({ ...read, test })));
      this.#files.set(path, tests);
    }
    return tests;
  }
}
