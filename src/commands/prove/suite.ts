/** Tries the breaks on one suite, in a scratch copy. */
import { withBench } from '../../execution/bench.js';
import type { Context, Task } from '../../execution/task.js';
import { testsInDoubt } from '../../findings/index.js';
import { hashOf } from '../../host/cache.js';
import { Copy } from '../../host/copy.js';
import { now } from '../../host/process.js';
import { withScratch } from '../../host/scratch.js';
import { realPathOf } from '../../host/stat.js';
import type { Survey } from '../../model/breaks.js';
import type { ProofProgress } from '../../model/proof.js';
import { plural } from '../../model/words.js';
import { readLayout } from '../../project/layout.js';
import { declaredIn } from '../../selection/declared.js';
import { discover } from '../../selection/discover.js';
import type { Obstacle } from '../../toolchains/adapter.js';
import type { Prover, Session } from '../../toolchains/prover.js';
import { type Case, casesOf } from './cases.js';
import { confirmAll } from './confirm.js';
import { Docket, type Lab } from './docket.js';
import type { Memory } from './reuse.js';
import { tryAll } from './schedule.js';
import { type Claimant, claimantsOf, subjectErrands } from './subjects.js';
import type { Target } from './targets.js';

const SURVEY_SECONDS = 3600;
/** Under a time limit, so many breaks are settled before the next are begun. */
const BATCH = 100;
/** Of a time limit, this many unbroken runs are kept for confirming, but at most this share. */
const CONFIRMING = { runs: 4, share: 0.4 };

export interface Inquiry {
  context: Context;
  scope: readonly string[];
  memory: Memory;
  signal: AbortSignal;
  /** By `now`. */
  deadline: number;
  onProgress(progress: ProofProgress): void;
}

export interface Tried {
  docket: Docket;
  claimants: Claimant[];
}

function whyUseless({ tests, shared, unwatched }: Survey, { only }: Task): string | undefined {
  const failed = tests.filter(({ hasPassed }) => !hasPassed);
  if (tests.length === 0) return only ? undefined : 'It ran no test.';
  if (failed.length * 2 >= tests.length)
    return `${failed.length} of its ${plural(tests.length, 'test')} fail unbroken in a copy of the project, such as "${failed[0]!.name}". Make \`testworth run\` pass first.`;
  const loadsCopy = tests.some(({ hits }) => hits.size > 0) || [...shared.values()].some((ids) => ids.size > 0);
  if (loadsCopy || unwatched.size === 0) return undefined;
  return `Its tests load ${[...unwatched][0]} from outside the copy of the project, so no break would reach them.`;
}

function batchesOf(cases: readonly Case[], size: number): Case[][] {
  const batches: Case[][] = [];
  for (const one of cases.filter(({ steps }) => steps.length > 0)) {
    const last = batches.at(-1);
    if (last && (last.length < size || last.at(-1)!.target === one.target)) last.push(one);
    else batches.push([one]);
  }
  return batches;
}

function progressOf(docket: Docket, tell: (progress: Omit<ProofProgress, 'suiteName' | 'stage'>) => void): () => void {
  const cases = docket.cases.filter(({ steps }) => steps.length > 0);
  const start = now();
  let told = 0;
  return () => {
    if (now() - told < 250) return;
    told = now();
    const done = cases.filter((one) => one.steps.length === 0 || !docket.isOpen(one)).length;
    const seconds = (told - start) / 1000;
    const isTelling = done >= 5 && seconds >= 1 && done < cases.length;
    tell({ done, total: cases.length, secondsLeft: isTelling ? (seconds / done) * (cases.length - done) : null });
  };
}

async function tryBreaks(
  task: Task,
  targets: readonly Target[],
  session: Session,
  copy: Copy,
  inquiry: Inquiry,
): Promise<Tried | Obstacle> {
  const { context, memory, signal, deadline, onProgress } = inquiry;
  const start = now();
  const survey = await session.survey(task.only, SURVEY_SECONDS);
  if ('problem' in survey) return survey;
  const problem = whyUseless(survey, task);
  if (problem) return { problem };
  const surveyed = now() - start;
  copy.seal();
  const docket = new Docket(survey, casesOf(targets, survey));
  memory.recall(task.name, docket);
  const files = [
    ...new Set(
      survey.tests.flatMap(({ file, hits }) => (file && hits.size > 0 && context.layout.has(file) ? file : [])),
    ),
  ];
  const { layout, options } = context;
  const claimants =
    files.length === 0
      ? []
      : claimantsOf(
          docket,
          await declaredIn(context, files),
          await testsInDoubt({
            root: layout.root,
            cwd: layout.root,
            config: options.config,
            cache: options.cache,
            paths: files,
          }),
          layout,
        );
  let stage: ProofProgress['stage'] = 'breaking';
  let end = deadline - Math.min(CONFIRMING.runs * surveyed, CONFIRMING.share * (deadline - now()), Number.MAX_VALUE);
  const lab: Lab = {
    session,
    surveySeconds: surveyed / 1000,
    restore: (options) => copy.restore(options),
    isOver: () => signal.aborted || now() > end,
    isAborted: () => signal.aborted,
    onProgress: progressOf(docket, (progress) => onProgress({ suiteName: task.name, stage, ...progress })),
  };
  const errands = subjectErrands(claimants, docket, lab);
  const batches = batchesOf(docket.cases, deadline === Infinity ? Infinity : BATCH);
  for (const batch of batches.slice(0, -1)) await tryAll(batch, docket, lab);
  await tryAll(batches.at(-1) ?? [], docket, lab, errands);
  [stage, end] = ['confirming', deadline];
  lab.restore({ removesNew: true });
  await confirmAll(docket.cases, docket, lab);
  memory.keep(task.name, docket, claimants);
  return { docket, claimants };
}

export function trySuite(
  task: Task,
  prover: Prover,
  targets: readonly Target[],
  inquiry: Inquiry,
): Promise<Tried | Obstacle> {
  const { context, scope, signal } = inquiry;
  inquiry.onProgress({ suiteName: task.name, stage: 'recording', done: 0, total: 0, secondsLeft: null });
  const work = async (scratch: string): Promise<Tried | Obstacle> => {
    const copy = new Copy(realPathOf(context.layout.root), scratch);
    const layout = readLayout(copy.root, context.settings, scope, context.layout.files);
    const { tasks } = await discover({ ...context, layout }, '');
    const own = tasks.find(({ name }) => name === task.name);
    if (!own) return { problem: 'It is not found in a copy of the project.' };
    return withBench({ copy, layout, task: own, scratch, signal }, async (bench) => {
      const session = await prover.open(targets, bench, task.framework);
      if ('problem' in session) return session;
      try {
        return await tryBreaks(task, targets, session, copy, inquiry);
      } finally {
        await session.close();
      }
    });
  };
  // Compilers cache by path, so the copy has the same one each time.
  return withScratch(work, hashOf(`${context.layout.root} ${task.name}`).slice(0, 10));
}
