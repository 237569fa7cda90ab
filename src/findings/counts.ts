import type { Layout } from '../model/layout.js';
import { type Layer, STACKS, type StackId } from '../model/project.js';
import type { AuditSummary } from '../model/reports.js';
import type { TestFile, TestStatus } from '../model/tests.js';
import { compareText } from '../model/words.js';

/** A file's tests, counted by what the summary tells apart. */
export interface FileCounts {
  layer: Layer;
  isTextOnly: boolean;
  stack: StackId;
  /** The tests that hold a syntax error. */
  unparsed: number;
  tests: [status: TestStatus, layer: Layer, framework: string, count: number][];
}

export function countsOf(file: TestFile, layout: Layout): FileCounts {
  const tests: FileCounts['tests'] = [];
  for (const { status, layer, framework } of file.tests) {
    const alike = tests.find((row) => row[0] === status && row[1] === layer && row[2] === framework);
    if (alike) alike[3] += 1;
    else tests.push([status, layer, framework, 1]);
  }
  return {
    layer: file.layer,
    isTextOnly: file.language === 'other',
    stack: layout.projectOf(file.path)?.stack ?? 'generic',
    unparsed: file.tests.filter(({ body }) => body === 'unparsed').length,
    tests,
  };
}

/** Counts files and tests as they go by, so that none has to be kept. */
export class TestCounts {
  readonly statuses = { active: 0, skipped: 0, conditional: 0, todo: 0 };
  readonly skipped: Record<Layer, number> = { unit: 0, integration: 0, e2e: 0 };
  readonly #layers = { unit: { files: 0, tests: 0 }, integration: { files: 0, tests: 0 }, e2e: { files: 0, tests: 0 } };
  readonly #stacks = new Set<StackId>();
  readonly #frameworks = new Map<string, number>();

  #textOnlyFiles = 0;
  #unparsedTests = 0;

  add(file: FileCounts): void {
    if (file.tests.length === 0) return;
    this.#layers[file.layer].files += 1;
    if (file.isTextOnly) this.#textOnlyFiles += 1;
    this.#unparsedTests += file.unparsed;
    this.#stacks.add(file.stack);
    for (const [status, layer, framework, count] of file.tests) {
      this.statuses[status] += count;
      if (status === 'skipped') this.skipped[layer] += count;
      this.#layers[layer].tests += count;
      this.#frameworks.set(framework, (this.#frameworks.get(framework) ?? 0) + count);
    }
  }

  summary(): Omit<AuditSummary, 'findings' | 'hidden' | 'suppressed'> {
    const layers = Object.values(this.#layers);
    const mostUsedFirst = [...this.#frameworks].toSorted(([a, m], [b, n]) => n - m || compareText(a, b));
    return {
      files: layers.reduce((sum, { files }) => sum + files, 0),
      tests: layers.reduce((sum, { tests }) => sum + tests, 0),
      textOnlyFiles: this.#textOnlyFiles,
      unparsedTests: this.#unparsedTests,
      statuses: this.statuses,
      layers: this.#layers,
      stacks: STACKS.filter((stack) => this.#stacks.has(stack)),
      frameworks: mostUsedFirst.map(([id]) => id),
    };
  }
}
