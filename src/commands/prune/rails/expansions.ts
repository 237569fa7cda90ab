/** Every run of one written test, also those from other files that include its shared group. */
import type { CodeFile } from '../../../analysis/languages/contract/names.js';
import { indexOf } from '../../../analysis/languages/ruby/outline.js';
import type { Sources } from '../../../analysis/link/sources.js';
import type { Span } from '../../../model/code.js';
import { examplesOf } from './specs/examples.js';
import type { Example } from './specs/groups.js';
import type { SupportFiles } from './specs/support.js';

export class Expansions {
  readonly #examples = new Map<string, Example[]>();
  readonly #includers = new Map<string, string[]>();

  constructor(
    private readonly sources: Sources,
    private readonly support: SupportFiles,
  ) {}

  of(file: CodeFile, test: Span): Example[] {
    return this.#filesRunning(file)
      .flatMap((path) => this.#in(path))
      .filter(
        ({ body: { routine, frame } }) =>
          frame.file.path === file.path && test.start <= routine.start && routine.end <= test.end,
      );
  }

  #in(path: string): Example[] {
    let examples = this.#examples.get(path);
    if (!examples) {
      const file = this.sources.file(path);
      this.#examples.set(path, (examples = file ? examplesOf(file, this.sources, this.support) : []));
    }
    return examples;
  }

  #filesRunning(file: CodeFile): string[] {
    let paths = this.#includers.get(file.path);
    if (paths) return paths;
    const found = new Set([file.path]);
    for (const path of found) {
      const current = this.sources.file(path);
      const labels = current ? [...indexOf(current).sharedGroups.keys()].filter(Boolean) : [];
      for (const other of labels.flatMap((label) => this.sources.testFilesMentioning(label, file))) found.add(other);
    }
    this.#includers.set(file.path, (paths = [...found]));
    return paths;
  }
}
