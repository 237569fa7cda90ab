/** The Gradle commands that a fastlane lane gives. The Fastfile is read as text, and no Ruby runs. */
import type { Layout } from '../../../model/layout.js';
import { pathIn, upwardsFrom } from '../../../model/paths.js';
import { textOf } from '../../read.js';
import type { CommandLine } from '../../selection.js';
import { capitalised, captures } from '../text.js';
import { soundsLikeTests } from './commands.js';

const LANE = /^([ \t]*)(?:(?:private_)?lane[ (]+:|def )(\w+).*\n([^]*?)^\1end\b/gm;
const ACTION = /^[ \t]*(?:\w+ *= *)?(?:gradle|build_android_app)\b(\((?:[^()]|\([^()]*\))*\)|(?:.*,\n)*.*)/gm;
const STRING = /"([^"\n]*)"|'([^'\n]*)'/g;
const UNKNOWN = '$unknown';

const stringsIn = (code: string): string[] => [...code.matchAll(STRING)].map((match) => match[1] ?? match[2] ?? '');

/** `options` are the lane's, from the command line. */
function wordsOf(action: string, lane: string, options: Map<string, string>): string[] {
  const written = (key: string): string | undefined =>
    new RegExp(`\\b${key}(?::| *=>)\\s*(\\[[^\\]]*\\]|\\{[^]*?\\}(?!")|"[^"]*"|[^,\\n)]+)`).exec(action)?.[1];
  const filled = (code: string): string =>
    (options.get(/^\w+\[:(\w+)\]$/.exec(code.trim())?.[1] ?? '') ?? UNKNOWN).replace(/\$\(.*\)/s, () => UNKNOWN);
  const valueOf = (code: string | undefined): string => {
    if (code === undefined) return '';
    if (code.startsWith('%w')) return code.slice(3).replace(']', '');
    if (!/^["'[]/.test(code)) return /^(?:true|false|\d+)$/.test(code.trim()) ? code.trim() : filled(code);
    return stringsIn(code.replace(/#\{([^}]*)\}/g, (_, inner: string) => filled(inner))).join(' ');
  };
  const properties = (key: string, flag: string): string[] =>
    [...(written(key) ?? '').matchAll(/["']?([\w.-]+)["']?\s*(?:=>|:)\s*("[^"]*"|[^,\n}]+)/g)].map(
      ([, name, value]) => `${flag}${name}=${valueOf(value)}`,
    );
  const variant = capitalised(valueOf(written('flavor'))) + capitalised(valueOf(written('build_type')));
  let tasks = valueOf(written('tasks')) || valueOf(written('task')) + variant;
  if (tasks === UNKNOWN) {
    // A lane that works its tasks out mostly joins those that it names to the modules that it is given.
    const named = stringsIn(lane).filter((word) => /^[\w:]+$/.test(word) && soundsLikeTests(word));
    const modules = [...options.values()].join(' ').match(/(?<!\S):[\w:-]+/g);
    tasks = named.flatMap((task) => modules?.map((path) => `${path}:${task}`) ?? task).join(' ') || UNKNOWN;
  }
  const folder = valueOf(written('project_dir'));
  const rest = `${folder && `-p ${folder}`} ${tasks} ${valueOf(written('flags'))}`.split(/\s+/).filter(Boolean);
  return [...rest, ...properties('properties', '-P'), ...properties('system_properties', '-D')];
}

/** None for a command that is not fastlane's. */
export function laneCommands(layout: Layout, { directory, words }: CommandLine): CommandLine[] {
  const start = words.findIndex((word) => /(?:^|\/)fastlane$/.test(word));
  if (start < 0) return [];
  const args = words.slice(start + 1);
  const options = new Map(
    args.flatMap((word) => captures(word, /^(\w+):/g).map((key) => [key, word.slice(key.length + 1)])),
  );
  const base = upwardsFrom(directory).find((folder) => layout.has(pathIn(folder, 'fastlane/Fastfile'))) ?? directory;
  const fastfile = textOf(layout, pathIn(base, 'fastlane/Fastfile')).replace(/^[ \t]*#.*/gm, '');
  const lanes = [...fastfile.matchAll(LANE)].map(([, , name = '', body = '']) => ({ name, body }));
  const reached = new Set(lanes.filter(({ name }) => args.includes(name)));
  for (const { body } of reached) {
    const called = captures(body, /^[ \t]*(\w+)/gm);
    for (const lane of lanes) if (called.includes(lane.name)) reached.add(lane);
  }
  return [...reached].flatMap(({ body }) => [
    ...captures(body, ACTION).map((action) => ({
      directory: base,
      words: ['gradle', ...wordsOf(action, body, options)],
    })),
    ...captures(body, /\bsh[ (]+["'][^"'\n]*gradlew ([^"'\n]*)/g).map((line) => ({
      directory: base,
      words: ['gradle', ...line.replaceAll('#{', '${').split(/\s+/)],
    })),
  ]);
}
