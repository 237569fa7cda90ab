/** The test files of each platform, with what scoring needs to know of their tests. */
import type { Unanalysed } from '../../../model/reports.js';
import type { InventoryFile, Platform, SmokeSettings } from '../../../model/smoke.js';
import type { TestCase, TraitKind } from '../../../model/tests.js';
import { plural } from '../../../model/words.js';
import { type ReadFile, readTestFiles, type Workspace } from '../../../analysis/workspace/index.js';
import { hiddenCodeFinder, type Host, hostFinder, swiftTargets } from './hosts.js';
import { platformFinder } from './platforms.js';

export interface Sign {
  kind: TraitKind;
  what: string;
  line: number;
  milliseconds: number | undefined;
  /** It comes from set-up, and not from the test's own code. */
  inSetUp: boolean;
}

export interface RunningTest {
  id: string;
  name: string;
  line: number;
  signs: Sign[];
  canFail: boolean;
}

export interface Entry {
  inventory: InventoryFile;
  /** Its tests that are not skipped. */
  running: RunningTest[];
  host: Host;
}

const UI_SIGNS = new Set<TraitKind>(['ui', 'rendering', 'screenshot']);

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
  const linker = { ...workspace.linker, isHiddenFrom: hiddenCodeFinder(targets) };
  const entries: Entry[] = [];
  const unanalysed = await readTestFiles(
    { ...workspace, linker, inScope: (path) => wanted.has(path) },
    'traits',
    (read) => {
      const { platform } = place(read.file.path)!;
      if (read.file.tests.length > 0)
        entries.push(entryOf(workspace, read, platform, hostOf(read.file.path, platform)));
    },
  );
  const notes = [...leftOut].map(([why, count]) => `Left out ${plural(count, 'test file')}: ${why}.`);
  return { entries, unanalysed, notes };
}

function entryOf({ layout, linker }: Workspace, { file, lines }: ReadFile, platform: Platform, host: Host): Entry {
  const running = file.tests
    .filter(({ status }) => status === 'active' || status === 'conditional')
    .map((test) => ({
      id: test.id,
      name: test.name,
      line: lines.lineAt(test.nameStart),
      canFail: canFail(test),
      signs: (test.behaviour?.traits ?? [])
        .filter(({ incidental }) => !incidental)
        .map(({ kind, what, start, milliseconds }) => ({
          kind,
          what,
          milliseconds,
          line: lines.lineAt(start),
          inSetUp: start <= test.nameStart || start >= test.end || what.endsWith(' in set-up'),
        })),
    }));
  const showsUi = running.some(({ signs }) => signs.some(({ kind }) => UI_SIGNS.has(kind)));
  const inventory: InventoryFile = {
    file: file.path,
    platform,
    language: layout.languageOf(file.path)!,
    framework: file.framework,
    project: layout.projectOf(file.path)?.directory ?? '',
    namespace: linker.sources.file(file.path)?.facts.namespace ?? null,
    type: showsUi || host === 'ui-runner' ? 'ui' : 'unit',
    layer: file.layer,
    tests: file.tests.map(({ name, suiteNames, nameStart, framework, status }) => ({
      name,
      suite: suiteNames,
      line: lines.lineAt(nameStart),
      framework,
      status,
    })),
  };
  return { inventory, running, host };
}

/** What could not be read is taken to check something. */
function canFail({ body, marks, behaviour }: TestCase): boolean {
  if (marks.some(({ kind }) => kind === 'may-not-check' || kind === 'expectation')) return true;
  if (body === 'empty') return behaviour?.checkedElsewhere.answer === 'yes';
  if (body !== 'code' || !behaviour) return true;
  return behaviour.checks.some(({ flaw }) => !flaw) || behaviour.checkedElsewhere.answer !== 'no';
}
