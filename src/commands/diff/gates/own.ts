/** testworth's own config and baseline, where the head's let more pass. */
import { join } from 'node:path';
import type { Workspace } from '../../../analysis/workspace/index.js';
import { GATES, RULE_LEVELS } from '../../../config/choices.js';
import { CONFIG_FILES } from '../../../config/find.js';
import { loadSettings } from '../../../config/index.js';
import { type Entry, entriesIn } from '../../../findings/baseline/file.js';
import { globMatcher } from '../../../host/globs.js';
import { InputError } from '../../../model/errors.js';
import { BASELINE_FILE, CONFIDENCES, type Severity } from '../../../model/findings.js';
import type { Settings } from '../../../model/settings.js';
import { plural } from '../../../model/words.js';
import { findRule } from '../../../rules/index.js';
import { isCiFile } from '../../../toolchains/config-files.js';
import { type Change, textAt } from '../change.js';
import { type Loosening, quoted, without } from './loosening.js';

type Difference = [message: string, words: string[], severity?: Severity];

const HIGHER_IS_LOOSER = new Set(['sleepMs', 'skippedPercent']);

/** The change that brings testworth in may set it up as it likes. */
function wasInUse({ base }: Change): boolean {
  const { layout } = base;
  if ([...CONFIG_FILES, BASELINE_FILE].some((path) => layout.has(path))) return true;
  return ['package.json', ...layout.files.filter(isCiFile)].some((path) => textAt(base, path)?.includes('testworth'));
}

/** As the files have them, without the caller's flags. A broken config stops the next audit, and loosens nothing. */
async function settingsOf({ layout }: Workspace, config: string | undefined): Promise<Settings | undefined> {
  try {
    return await loadSettings(layout.root, {
      config: config && layout.has(config) ? join(layout.root, config) : undefined,
    });
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function* differences({ base, head }: Change, old: Settings, now: Settings): Generator<Difference> {
  for (const id of Object.keys({ ...old.rules, ...now.rules })) {
    const [from, to] = [old, now].map(({ rules }) => rules[id] ?? findRule(id)!.severity);
    if (RULE_LEVELS.indexOf(to!) > RULE_LEVELS.indexOf(from!))
      yield [`the rule ${id} goes from ${from} to ${to}`, ['rules', id]];
  }
  const [from, to] = [old, now].map(({ failOn }) => (failOn === 'never' ? -1 : GATES.indexOf(failOn)));
  if (to! < from!) yield [`\`failOn\` goes from ${old.failOn} to ${now.failOn}`, ['failOn']];
  if (CONFIDENCES.indexOf(now.minConfidence) < CONFIDENCES.indexOf(old.minConfidence))
    yield [`\`minConfidence\` goes from ${old.minConfidence} to ${now.minConfidence}`, ['minConfidence']];
  for (const [key, was] of Object.entries(old.thresholds)) {
    const value = now.thresholds[key as keyof Settings['thresholds']];
    if (HIGHER_IS_LOOSER.has(key) ? value > was : value < was)
      yield [`the threshold ${quoted(key)} goes from ${was} to ${value}`, [key]];
  }
  for (const key of ['ignore', 'sources'] as const) {
    for (const glob of without(now[key], old[key], String)) {
      const tests = base.layout.files
        .filter(globMatcher([glob]))
        .filter((path) => head.layout.has(path) && base.layout.roleOf(path) === 'test');
      if (tests.length > 0)
        yield [
          `${quoted(glob)} in ${quoted(key)} takes ${plural(tests.length, 'test file')} out of the audit`,
          [key, glob],
        ];
    }
  }
  for (const suite of without(now.run.exclude, old.run.exclude, String))
    yield [`the suite ${quoted(suite)} is no longer run`, ['exclude', suite]];
  // Naming a helper is how a false finding is mended, but a bare wildcard makes a check of every call.
  for (const name of without(now.assertions, old.assertions, String))
    yield [
      `calls of ${quoted(name)} now count as checks`,
      ['assertions', name],
      /\w{3}/.test(name) ? 'medium' : 'high',
    ];
}

async function looserConfig(change: Change, files: readonly string[]): Promise<Loosening[]> {
  const { base, head, config } = change;
  const [old, now] = [await settingsOf(base, config), await settingsOf(head, config)];
  if (!old || !now) return [];
  const [was, is] = [base, head].map(({ layout }) => files.find((file) => layout.has(file)));
  return [...differences(change, old, now)].map(([message, words, severity = 'high']) => {
    const [before, after] = [was, is].map((file) => (file ? { file, words } : undefined));
    const isNew = is && was && !textAt(base, was)?.includes(words.at(-1)!);
    return { message, before: isNew ? undefined : before, after, severity, confidence: 'high' };
  });
}

function baselineOf(side: Workspace): Entry[] | undefined {
  const text = textAt(side, BASELINE_FILE);
  try {
    return text === undefined ? [] : entriesIn(text);
  } catch {
    return undefined;
  }
}

function grownBaseline({ base, head }: Change): Loosening[] {
  const [old, now] = [baselineOf(base), baselineOf(head)];
  if (!old || !now) return [];
  const idOf = ({ fingerprint }: Entry): string => fingerprint;
  // A finding that is moved or renamed has another fingerprint.
  const added = without(without(now, old, idOf), without(old, now, idOf), ({ rule }) => rule);
  return added.map(({ rule, file, fingerprint, confidence }) => ({
    message: `the baseline now excuses ${rule} in ${file}`,
    after: { file: BASELINE_FILE, words: [fingerprint] },
    severity: 'high',
    confidence: confidence ?? 'high',
  }));
}

export async function looserOwnGates(change: Change): Promise<Loosening[]> {
  const { base, head, paths, config } = change;
  const holdsConfig = (path: string): boolean =>
    path !== 'package.json' || [base, head].some((side) => /"testworth"\s*:\s*\{/.test(textAt(side, path) ?? ''));
  const files = (config ? [config] : [...CONFIG_FILES, 'package.json']).filter(
    (path) => paths.includes(path) && holdsConfig(path),
  );
  const hasBaseline = paths.includes(BASELINE_FILE);
  if ((files.length === 0 && !hasBaseline) || !(config || wasInUse(change))) return [];
  return [
    ...(files.length > 0 ? await looserConfig(change, files) : []),
    ...(hasBaseline ? grownBaseline(change) : []),
  ];
}
