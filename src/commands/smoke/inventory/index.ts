/** The test files of each platform, with what scoring needs to know of their tests. */
import type { Unanalysed } from '../../../model/reports.js';
import type { InventoryFile, Platform, SmokeSettings } from '../../../model/smoke.js';
import type { Evidence, TestCase, Trait, TraitKind } from '../../../model/tests.js';
import { Lines } from '../../../model/lines.js';
import { compareText, plural } from '../../../model/words.js';
import { readTestFile } from '../../../analysis/link/test-file.js';
import { OutcomeCache } from '../../../analysis/workspace/cache.js';
import type { ReadFile, Workspace } from '../../../analysis/workspace/index.js';
import type { Entry } from './entry.js';
import { hiddenCodeFinder, hostFinder, swiftTargets } from './hosts.js';
import { addInherited, type Heir, heirsIn, mayHoldHeirs, signsOfHeir } from './inherited.js';
import { platformFinder } from './platforms.js';

type Unplaced = Omit<Entry, 'host'>;

const UI_SIGNS = new Set<TraitKind>(['ui', 'rendering', 'screenshot']);
const EXPECTS_TIME_OUT =
  /\b(?:expected\w*|assertThrows\w*|assertFailsWith|shouldThrow\w*)[\s=(<{[]+[\w.]*TimeoutException\b/;
const THROWS_TIME_OUT = /TimeoutException\(|[tT]hrow\([\w.]*TimeoutException/;

export async function takeInventory(
  workspace: Workspace,
  testDirs: SmokeSettings['testDirs'],
  platforms: readonly Platform[] | undefined,
): Promise<{ entries: Entry[]; unanalysed: Unanalysed[]; notes: string[] }> {
  const { layout } = workspace;
  const place = platformFinder(workspace, testDirs);
  const leftOut = new Map<string, number>();
  const isWanted = (path: string): boolean => {
    if (!workspace.inScope(path)) return false;
    const placed = place(path);
    if (platforms && !(placed && platforms.includes(placed.platform))) return false;
    if (placed?.included) return true;
    const why = placed
      ? `outside smoke.testDirs.${placed.platform}`
      : `smoke tiers do not support ${layout.languageOf(path) ?? 'their language'}`;
    if (layout.roleOf(path) === 'test') leftOut.set(why, (leftOut.get(why) ?? 0) + 1);
    return false;
  };
  const wanted = new Set(layout.files.filter(isWanted));
  const targets = await swiftTargets(layout, wanted);
  const hostOf = hostFinder(layout, targets);
  const linker = { ...workspace.linker, isHiddenFrom: hiddenCodeFinder(targets, workspace.linker) };
  const cache = await OutcomeCache.open({ ...workspace, linker, inScope: (path) => wanted.has(path) }, 'smoke');
  const placed = ({ inventory, running }: Unplaced): Entry | undefined => {
    const platform = place(inventory.file)?.platform;
    if (!platform) return undefined;
    const host = hostOf(inventory.file, platform);
    return { inventory: { ...inventory, platform, type: host === 'ui-runner' ? 'ui' : 'unit' }, running, host };
  };
  const { files, unanalysed } = await cache.summarise('traits', (read) =>
    read.file.tests.length > 0 ? entryOf(cache.workspace, read) : undefined,
  );
  const entries = new Map([...files].map(([path, entry]) => [path, placed(entry)!]));
  const unread = new Set(unanalysed.map(({ file }) => file));
  const others = [...wanted].filter((path) => !files.has(path) && !unread.has(path) && layout.roleOf(path) === 'test');
  const heirs: Heir[] = [];
  for (const path of [...files.keys(), ...others].filter(mayHoldHeirs)) {
    heirs.push(...(await cache.of(`heirs\0${path}`, path, () => heirsIn(linker, path))));
  }
  await addInherited(entries, heirs, {
    async read(path) {
      const { entry } = await cache.of(`base\0${path}`, path, () => {
        const code = linker.sources.file(path);
        const read = code && { file: readTestFile(linker, code, 'traits'), lines: new Lines(code.text) };
        return { entry: read && entryOf(cache.workspace, read) };
      });
      return entry && placed(entry);
    },
    signsOf: (heir, tests) =>
      cache.of(['signs', heir.file, heir.name, ...tests].join('\0'), heir.file, () => signsOfHeir(linker, heir, tests)),
  });
  cache.save();
  const notes = [...leftOut].map(([why, count]) => `Left out ${plural(count, 'test file')}: ${why}.`);
  const all = [...entries.values()].toSorted((a, b) => compareText(a.inventory.file, b.inventory.file));
  return { entries: all.map(withType), unanalysed, notes };
}

/** A time-out that a test expects, and that no stub in its file throws, is waited out. */
function waitsOut(text: string, { start, end, nameStart }: TestCase): Trait[] {
  const waits = EXPECTS_TIME_OUT.test(text.slice(start, end)) && !THROWS_TIME_OUT.test(text);
  return waits ? [{ kind: 'sleep', what: 'a wait for a time-out', start: nameStart + 1, end }] : [];
}

/** Its platform and type are stand-ins, since the build decides those. */
function entryOf({ layout, linker }: Workspace, { file, lines }: ReadFile): Unplaced {
  const text = linker.sources.text(file.path) ?? '';
  const running = file.tests
    .filter(({ status }) => status === 'active' || status === 'conditional')
    .map((test) => ({
      id: test.id,
      name: test.name,
      type: test.suiteNames[0],
      line: lines.lineAt(test.nameStart),
      canFail: canFail(test),
      signs: [...(test.behaviour?.traits ?? []), ...waitsOut(text, test)]
        .filter(({ incidental }) => !incidental)
        .map(({ kind, what, start, milliseconds }) => ({
          kind,
          what,
          milliseconds,
          line: lines.lineAt(start),
          inSetUp: start <= test.nameStart || start >= test.end || what.endsWith(' in set-up'),
        })),
    }));
  const inventory: InventoryFile = {
    file: file.path,
    platform: 'node',
    language: layout.languageOf(file.path)!,
    framework: file.framework,
    project: layout.projectOf(file.path)?.directory ?? '',
    namespace: linker.sources.file(file.path)?.facts.namespace ?? null,
    type: 'unit',
    layer: file.layer,
    tests: file.tests.map(({ name, suiteNames, nameStart, framework, status }) => ({
      name,
      suite: suiteNames,
      line: lines.lineAt(nameStart),
      framework,
      status,
    })),
  };
  return { inventory, running };
}

function withType(entry: Entry): Entry {
  const showsUi = entry.running.some(({ signs }) => signs.some(({ kind }) => UI_SIGNS.has(kind)));
  return showsUi ? { ...entry, inventory: { ...entry.inventory, type: 'ui' } } : entry;
}

/** A body that could not be read is taken to check something, and so is one whose point is to get through. */
function canFail({ body, marks, behaviour }: TestCase): Evidence['answer'] {
  if (marks.some(({ kind }) => kind === 'may-not-check' || kind === 'expectation')) return 'yes';
  if (body === 'empty') return behaviour?.checkedElsewhere.answer === 'yes' ? 'yes' : 'no';
  if (body !== 'code' || !behaviour || behaviour.checks.some(({ flaw }) => !flaw)) return 'yes';
  const evidence = behaviour.checkedElsewhere;
  return evidence.answer === 'unknown' && evidence.isDeliberate ? 'yes' : evidence.answer;
}
