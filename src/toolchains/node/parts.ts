/** Divides a suite by its files, and a file by its titles. */
import { join, posix } from 'node:path';
import escapeRegExp from 'escape-string-regexp';
import type { Layout } from '../../model/layout.js';
import type { TestResult } from '../../model/results.js';
import type { Launch } from '../adapter.js';
import { type Division, mapped, type Part, type Subset } from '../parts.js';
import { textOf } from '../read.js';
import { fitsOneCommand } from '../selection.js';
import { runnersOfFile } from './files.js';
import { preloadFile } from './preload-file.js';
import type { Hook } from './preload/inject.cjs';
import type { PartSettings } from './preload/part.cjs';
import type { NodeSuite } from './suites.js';

const DIVISIBLE = new Set(['vitest', 'jest', 'mocha', 'node:test']);
const TITLE_FILTER = /name-?pattern|skip-pattern|grep|invert|(?:^|[\s"'])-[tgfi]\b/i;
const CONFIG = /(?:^|\/)(?:package\.json|\.mocharc[^/]*|(?:jest|vite|vitest)\.[^/]*)$/;
/** Node runs all of a group whose own title matches, so no pattern and its opposite divide one. */
const GROUP = /\b(?:describe|suite)\b/;

export function divide(suite: NodeSuite, layout: Layout, args: readonly string[]): Division | undefined {
  const { starts } = suite;
  const words = [...starts.flatMap((start) => [...start.before, ...start.args]), ...args].join(' ');
  // Without isolation, Node loads all files into one process.
  if (starts.length === 0 || starts.some(({ runner }) => !DIVISIBLE.has(runner)) || /test-isolation/.test(words)) {
    return undefined;
  }
  // A runner takes one pattern, so ours would replace the project's.
  const configs = layout.files.filter((file) => CONFIG.test(file) && layout.roleOf(file) !== 'test');
  const hasFilter = [words, ...configs.map((file) => textOf(layout, file))].some((text) => TITLE_FILTER.test(text));
  const sliceable = new Map<string, boolean>();
  const canSlice = (file: string): boolean => {
    const text = textOf(layout, file);
    return !(runnersOfFile(layout, file).includes('node:test') && GROUP.test(text)) && fitsOneCommand([titlesIn(text)]);
  };
  return ({ file, name }) => {
    if (!sliceable.has(file)) sliceable.set(file, !hasFilter && canSlice(file));
    return { file, name: sliceable.get(file) && !/[%$\n]/.test(name) ? name.trim() : undefined };
  };
}

/** No pattern for a file's titles is longer than this. */
function titlesIn(text: string): string {
  return escapeRegExp(text.match(/\b(?:it|test|specify)\b.*(?:\(\s*\n.*)?/g)?.join('|') ?? '');
}

/** Runners match a title behind those of its groups, so one name may end another. `except` settles whose it is. */
function patternOf({ only, except }: Subset): string {
  const anyOf = (names: readonly string[]): string => `(?:[^]* )?(?:${names.map(escapeRegExp).join('|')})\\s*$`;
  return `^${except.length > 0 ? `(?!${anyOf(except)})` : ''}${only ? anyOf(only) : ''}`;
}

function settingsOf({ files, names }: Part, { root }: Layout): PartSettings {
  const paths = mapped(files, (file) => join(root, file));
  return { files: { ...paths, dropsUnplaced: paths.only !== undefined }, titles: names && patternOf(names) };
}

/** For `launch.args` and `launch.part`. The arguments come first, so that the other hooks see them. */
export function steeringHooks({ layout, args, part }: Launch): Hook[] {
  const hooks: Hook[] = args?.length ? [[preloadFile('args.cjs'), args]] : [];
  return part ? [...hooks, [preloadFile('part.cjs'), settingsOf(part, layout)]] : hooks;
}

/** Where no hook will meet a runner, the arguments go to the command. */
export function trailingArguments({ script, starts }: NodeSuite, [program]: string[], { args = [] }: Launch): string[] {
  const isHooked = starts.some(({ runner }) => !/^(?:bun:test|deno)$/.test(runner));
  if (isHooked || args.length === 0) return [];
  return script !== undefined && program === 'npm' ? ['--', ...args] : [...args];
}

/** Runners report another part's titles as skipped, and Node reports another part's file as a test that passed. */
export function ownResults(tests: TestResult[], { layout, part }: Launch): TestResult[] {
  if (!part) return tests;
  const { files, titles } = settingsOf(part, layout);
  const [only, except, pattern] = [files.only && new Set(files.only), new Set(files.except), new RegExp(titles ?? '')];
  return tests.filter(({ file, suite, name, status }) => {
    if (status === 'skipped') return pattern.test([...suite, name].join(' '));
    const isWholeFile = status === 'passed' && file !== null && name.endsWith(posix.basename(file));
    return !isWholeFile || (titles === undefined && (only?.has(file) ?? true) && !except.has(file));
  });
}
