import type { Layout } from '../model/layout.js';
import { STACKS, type StackId } from '../model/project.js';
import type { AuditSummary } from '../model/reports.js';
import type { TestFile } from '../model/tests.js';
import { compareText } from '../model/words.js';

/** Counts files and tests as they go by, so that none has to be kept. */
export class Census {
  readonly statuses = { active: 0, skipped: 0, conditional: 0, todo: 0 };
  readonly #layers = { unit: { files: 0, tests: 0 }, integration: { files: 0, tests: 0 }, e2e: { files: 0, tests: 0 } };
  readonly #stacks = new Set<StackId>();
  readonly #frameworks = new Map<string, number>();

  #textOnlyFiles = 0;

  constructor(private readonly layout: Layout) {}

  add(file: TestFile): void {
    if (file.tests.length === 0) return;
    this.#layers[file.layer].files += 1;
    if (file.language === 'other') this.#textOnlyFiles += 1;
    this.#stacks.add(this.layout.projectOf(file.path)?.stack ?? 'generic');
    for (const { status, layer, framework } of file.tests) {
      this.statuses[status] += 1;
      this.#layers[layer].tests += 1;
      this.#frameworks.set(framework, (this.#frameworks.get(framework) ?? 0) + 1);
    }
  }

  summary(): Omit<AuditSummary, 'findings' | 'hidden' | 'suppressed'> {
    const layers = Object.values(this.#layers);
    const mostUsedFirst = [...this.#frameworks].toSorted(([a, m], [b, n]) => n - m || compareText(a, b));
    return {
      files: layers.reduce((sum, { files }) => sum + files, 0),
      tests: layers.reduce((sum, { tests }) => sum + tests, 0),
      textOnlyFiles: this.#textOnlyFiles,
      statuses: this.statuses,
      layers: this.#layers,
      stacks: STACKS.filter((stack) => this.#stacks.has(stack)),
      frameworks: mostUsedFirst.map(([id]) => id),
    };
  }
}
