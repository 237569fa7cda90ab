/** Verdicts from earlier runs, where the function and its tests are unchanged. */
import { hasherIn, type KeptVerdict, type ProofStore } from '../../evidence/proof/index.js';
import { hashOf } from '../../host/cache.js';
import type { SurveyedTest } from '../../model/breaks.js';
import { isNamedLikeTest } from '../../model/file-names.js';
import type { Layout } from '../../model/layout.js';
import type { Case } from './cases.js';
import type { Docket } from './docket.js';
import type { Claimant } from './subjects.js';

export class Memory {
  readonly #hashOf: (file: string) => string;
  /** Any test may rest on a fixture or a helper. */
  readonly #support: string;

  constructor(
    readonly store: ProofStore,
    layout: Layout,
  ) {
    this.#hashOf = hasherIn(layout.root);
    const isHelper = (file: string): boolean =>
      /^(?:support|test)$/.test(layout.roleOf(file)) && !isNamedLikeTest(file);
    const files = layout.files.filter((file) => layout.languageOf(file) && isHelper(file));
    const helpers = Object.fromEntries(files.map((file) => [file, this.#hashOf(file)]));
    if (JSON.stringify(helpers) !== JSON.stringify(store.helpers)) Object.assign(store, { helpers, tests: {} });
    this.#support = hashOf(JSON.stringify(helpers));
  }

  #digestOf(tests: readonly SurveyedTest[]): string {
    return hashOf(
      [this.#support, ...tests.map(({ key, file }) => `${key} ${file && this.#hashOf(file)}`).toSorted()].join('\n'),
    );
  }

  #placeOf(suiteName: string, { target, break: one }: Case): [Record<string, KeptVerdict>, string] {
    const ofFunction = ((this.store.verdicts[target.file] ??= {})[target.hash] ??= {});
    const where = [one.line - target.line, one.column, one.endLine - target.line, one.endColumn];
    return [ofFunction, hashOf([suiteName, ...where, one.replacement].join(' '))];
  }

  /** A survivor is only spared its warm trials: other code may have changed, so it is confirmed again. */
  recall(suiteName: string, docket: Docket): void {
    for (const one of docket.cases.filter(({ status }) => status === undefined)) {
      const [verdicts, key] = this.#placeOf(suiteName, one);
      const { status, killer, isAssertion = false, tests } = verdicts[key] ?? {};
      const test = killer === undefined ? undefined : docket.testOf(killer);
      const reaches = !test || one.tests.includes(test) || (test.hasPassed && one.sharedIn.includes(test.group));
      if (!status || !reaches || tests !== this.#digestOf(test ? [test] : one.tests)) continue;
      one.isReused = true;
      one.steps = [];
      if (status !== 'survived') Object.assign(one, { status, kill: test && { test, isAssertion } });
    }
  }

  keep(suiteName: string, docket: Docket, claimants: readonly Claimant[]): void {
    for (const one of docket.cases) {
      const { status, kill } = one;
      if (status !== 'killed' && status !== 'timeout' && status !== 'survived') continue;
      const [verdicts, key] = this.#placeOf(suiteName, one);
      const tests = this.#digestOf(kill ? [kill.test] : one.tests);
      verdicts[key] = { status, killer: kill?.test.key, isAssertion: kill?.isAssertion, tests };
    }
    for (const { listed, cases, calls, misses } of claimants) {
      const isSound = cases.every((test) => !docket.leftOut.has(test));
      const noticed = calls.filter((target) => isSound && cases.some((test) => docket.noticed.get(test)?.get(target)));
      const functions = misses ? calls : noticed;
      if (functions.length === 0) continue;
      const files = [listed, ...functions].map(({ file }) => [file, this.#hashOf(file)]);
      this.store.tests[listed.id] = {
        verdict: misses ? 'misses' : 'notices',
        functions: functions.map(({ name }) => name),
        files: Object.fromEntries(files),
      };
    }
  }

  /** `hashes` are those of the functions that some files now have. */
  forgetGone(layout: Layout, hashes: ReadonlyMap<string, ReadonlySet<string>>): void {
    const { verdicts, tests } = this.store;
    for (const [file, functions] of Object.entries(verdicts)) {
      if (!layout.has(file)) delete verdicts[file];
      for (const hash of Object.keys(functions)) if (hashes.get(file)?.has(hash) === false) delete functions[hash];
    }
    for (const [id, { files }] of Object.entries(tests))
      if (Object.entries(files).some(([file, hash]) => this.#hashOf(file) !== hash)) delete tests[id];
  }
}
