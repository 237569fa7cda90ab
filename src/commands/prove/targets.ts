/** The functions to break. */
import { join } from 'node:path';
import { hashOf } from '../../host/cache.js';
import { readSource } from '../../host/text.js';
import type { Break, Subject } from '../../model/breaks.js';
import { UnreadableError } from '../../model/errors.js';
import type { Layout } from '../../model/layout.js';
import { Lines } from '../../model/lines.js';
import type { Unanalysed } from '../../model/reports.js';
import { nameOf } from '../../model/paths.js';
import { wordsOf } from '../../model/words.js';
import type { Prover } from '../../toolchains/prover.js';

/** Broken, these could point the tests at real data, or are not written by hand. */
const NEVER_BROKEN = [
  /(?:^|\/)(?:migrations?|migrate|alembic|generated|__generated__|__mocks__|\.storybook|\.github)\//,
  /(?:^|\/)(?:settings\/\w+|\w*settings\w*|setup|manage|noxfile|conf|\w+_pb2\w*)\.py$/,
  /(?:\.conf(?:ig)?|\.stories|\.generated|\.gen|\.pb|\.pb\.gw|(?:^|\/)(?:\.\w+rc|knexfile|gulpfile|Gruntfile))\.\w+$/,
];
const SAYS_GENERATED =
  /^\W*(?:@generated\b|.*\bgenerated\b.*\bdo not (?:edit|modify)|(?:this file (?:is|was) )?auto(?:matically |-)?generated\b)/im;
/** A Go package that helps other packages' tests. */
const IMPORTS_TESTING = /^(?:import\s+|\t)"testing"\r?$/m;
/** Beside the product. Their functions count only where a test runs their file. */
export const ASIDE =
  /(?:^|\/)_?(?:examples?|samples?|demos?|docs?|scripts|tools|bench(?:marks?)?|playground|website)\//;
const NAMED_LOGGING = /\b(?:log(?! (?:in|out|on|off)\b)|logger|logging|debug|tracing|telemetry)\b/;
const HEADER_LENGTH = 2000;
const NO_CODE = /^\s*(?:$|\/\/|\/\*|\* |\*\/?$|#(?!\w))/;

export interface Target extends Subject {
  /** Its file's. */
  lines: Lines;
  /** Of its name and text. */
  hash: string;
}

export interface Aim {
  inScope(file: string): boolean;
  isDeep: boolean;
  /** Under `--changed`, the new and altered lines of each file. */
  changed: ReadonlyMap<string, ReadonlySet<number>> | undefined;
}

export interface Targets {
  targets: Target[];
  /** By file, the hashes of all its functions, also of those that are not in scope. */
  hashes: Map<string, Set<string>>;
  unanalysed: Unanalysed[];
}

function spans({ line, endLine }: Pick<Subject, 'line' | 'endLine'>, at: number): boolean {
  return line <= at && at <= endLine;
}

/** A line belongs to the innermost function around it. */
function changedAmong(targets: readonly Target[], changed: readonly number[]): Target[] {
  const shortestFirst = targets.toSorted((a, b) => a.endLine - a.line - (b.endLine - b.line));
  const touched = new Set(changed.map((at) => shortestFirst.find((target) => spans(target, at))));
  const isWanted = (one: Break): boolean => one.kind === 'body' || changed.some((at) => spans(one, at));
  return targets.filter((target) => touched.has(target)).map((target) => withOnly(target, isWanted));
}

function withOnly(target: Target, isWanted: (one: Break) => boolean): Target {
  return { ...target, breaks: target.breaks.filter(isWanted) };
}

function targetOf(subject: Subject, lines: Lines): Target {
  const text = lines.text.slice(lines.startOf(subject.line), lines.startOf(subject.endLine + 1));
  const isLogging = NAMED_LOGGING.test(`${wordsOf(subject.name)}, ${wordsOf(nameOf(subject.file))}`);
  return {
    ...subject,
    chore: subject.chore ?? (isLogging ? 'logging' : undefined),
    lines,
    hash: hashOf(`${subject.name}\0${text}`),
  };
}

export async function targetsOf(prover: Prover, layout: Layout, { inScope, isDeep, changed }: Aim): Promise<Targets> {
  const found: Targets = { targets: [], hashes: new Map(), unanalysed: [] };
  const files = layout.files.filter(
    (file) =>
      prover.reads(file) &&
      (changed?.has(file) ?? true) &&
      inScope(file) &&
      layout.roleOf(file) === 'source' &&
      !NEVER_BROKEN.some((pattern) => pattern.test(file)),
  );
  for (const file of files) {
    try {
      const lines = new Lines(readSource(join(layout.root, file)));
      if (SAYS_GENERATED.test(lines.text.slice(0, HEADER_LENGTH)) || IMPORTS_TESTING.test(lines.text)) continue;
      const subjects = await prover.subjectsIn(file, lines.text);
      if (!subjects) throw new UnreadableError('cannot be parsed');
      const all = subjects.map((subject) => targetOf(subject, lines));
      found.hashes.set(file, new Set(all.map(({ hash }) => hash)));
      const edited = changed && [...changed.get(file)!].filter((at) => !NO_CODE.test(lines.textOf(at)));
      const own = edited ? changedAmong(all, edited) : all;
      found.targets.push(...(isDeep ? own : own.map((target) => withOnly(target, ({ kind }) => kind === 'body'))));
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      found.unanalysed.push({ file, reason: error.message });
    }
  }
  return found;
}

/** Runs of neighbours with as many breaks each, so that a shard loads few test files. */
export function shardAmong(targets: readonly Target[], { index, count }: { index: number; count: number }): Target[] {
  const total = targets.reduce((sum, { breaks }) => sum + breaks.length, 0);
  let before = 0;
  return targets.filter(({ breaks }) => {
    const shard = Math.floor((before * count) / total) + 1;
    before += breaks.length;
    return shard === index;
  });
}

/** Without its class. A constructor goes by its class's. */
export function shortNameOf({ name }: Pick<Subject, 'name'>): string {
  const parts = name.split('.');
  return (/^(?:constructor|__init__)$/.test(parts.at(-1)!) && parts.at(-2)) || parts.at(-1)!;
}
