/** Whether a change touches the code that a test reaches. It goes by names, and what it cannot tell is taken to be reached. */
import { posix } from 'node:path';
import type { Workspace } from '../../analysis/workspace/index.js';
import { withoutComments } from '../../findings/evidence.js';
import type { Code } from '../../model/code.js';
import { isCode } from '../../model/file-names.js';
import { append } from '../../model/group.js';
import { folderOf, nameOf } from '../../model/paths.js';
import { forEachPart } from '../../model/traverse.js';
import { isMarker } from '../../project/projects.js';
import { type Change, textAt } from './change.js';
import type { Version } from './versions.js';

const MOST_FILES = 200;
const NO_BEHAVIOUR =
  /(?:^|\/)(?:\.|docs?\/|LICENSE|CHANGE|NEWS|AUTHORS|changes\.xml)|\.(?:md|rst|adoc|snap|png|svg|jpe?g|gif)$|(?:^|[/.])config\.[cm]?[jt]s$|testworth/i;
const DEPENDENCIES = /\.lock$|lock\.\w+$|\.sum$|requirements.*\.txt$|\.versions\.toml$|\.props$|\.resolved$/;
/** Their files name what they use in imports. */
const IMPORTING = /\.(?:[cm]?[jt]sx?|vue|svelte|py)$/;
const IMPORT = /(?:from|import|require|mock|patch)\W+['"][^'"\n]+['"]|^\s*(?:from \S+ )?import\b.*(?:\([^)]*\))?/gm;
const ENTRY = /^(?:index|__init__|mod|lib|main)$/;

function wordsIn(text: string | undefined): Set<string> {
  return new Set(text?.match(/[\p{L}_][\p{L}\p{N}_]*/gu));
}

function keyOf(name: string): string {
  return name.toLowerCase().replaceAll(/[-_]/g, '');
}

/** The names by which other code refers to a file. */
function keysOf(path: string): string[] {
  const stem = nameOf(path).replace(/[.+].*/, '');
  const folders = ENTRY.test(stem) || path.endsWith('.go') ? folderOf(path).split('/').slice(-2) : [];
  return [stem, ...folders].map(keyOf);
}

function isTestOnly(code: Code): boolean {
  return (code.kind === 'type' || code.kind === 'routine') && code.modifiers.includes('test-only');
}

/** Without comments, layout and inline tests. */
function behaviourOf(side: Workspace, path: string): string | undefined {
  const file = side.layout.has(path) ? side.linker.sources.file(path) : undefined;
  const holes = [...(file?.facts.comments ?? []), ...(file?.facts.steps.filter(isTestOnly) ?? [])].toSorted(
    (a, b) => a.start - b.start,
  );
  const text = textAt(side, path);
  return text && withoutComments(text, { start: 0, end: text.length }, holes).replaceAll(/\s+/g, '');
}

/** Each with how deep it lies in types and routines. */
function declaredIn(side: Workspace, path: string): Map<string, number> {
  const names = new Map<string, number>();
  const note = (name: string | undefined, depth: number): unknown =>
    name && names.set(name, Math.min(depth, names.get(name) ?? depth));
  const visit = (code: Code, depth: number): void => {
    if (isTestOnly(code)) return;
    const opens = code.kind === 'routine' || code.kind === 'type';
    if (opens) note(code.name, depth);
    if (code.kind === 'routine') for (const { name } of code.parameters) note(name, depth + 1);
    if (code.kind === 'binding') for (const { name } of code.names) note(name, depth);
    forEachPart(code, (part) => visit(part, depth + Number(opens)));
  };
  for (const step of (side.layout.has(path) && side.linker.sources.file(path)?.facts.steps) || []) visit(step, 0);
  return names;
}

export class Reach {
  /** A dependency, a fixture or a helper has changed. */
  readonly hasOtherCause: boolean;
  readonly #production: string[];
  readonly #names: Set<string>;
  readonly #gone = new Set<string>();
  readonly #known = new Map<string, boolean>();
  #byKey: Map<string, string[]> | undefined;

  private constructor(
    private readonly change: Change,
    candidates: string[],
  ) {
    const { base, head, paths } = change;
    this.#production = candidates.filter(
      (path) => behaviourOf(base, path) !== behaviourOf(head, path) || textAt(head, path) === undefined,
    );
    this.hasOtherCause = paths.some(
      (path) =>
        DEPENDENCIES.test(path) ||
        isMarker(nameOf(path)) ||
        (!NO_BEHAVIOUR.test(path) &&
          head.layout.roleOf(path) !== 'source' &&
          (head.layout.roleOf(path) !== 'test' || !isCode(path))),
    );
    const declared = this.#production.flatMap((path) => [...declaredIn(base, path)]);
    this.#names = new Set(declared.flatMap(([name, depth]) => (depth === 0 ? name : [])));
    const left = this.#production.map((path) => wordsIn(textAt(head, path)));
    const stems = this.#production.filter((path) => !head.layout.has(path)).map((path) => posix.parse(path).name);
    const moved = new Set(
      this.#production.filter((path) => head.layout.has(path)).map((path) => posix.parse(path).name),
    );
    for (const name of [
      ...declared.map(([one]) => one.replace(/[?!=]$/, '')),
      ...stems.filter((stem) => !moved.has(stem) && !ENTRY.test(stem)),
    ])
      if (name.length > 2 && !left.some((words) => words.has(name))) this.#gone.add(name);
  }

  static async of(change: Change): Promise<Reach> {
    const { base, head, paths } = change;
    const candidates = paths.filter(
      (path) =>
        (base.layout.has(path) ? base : head).layout.roleOf(path) === 'source' &&
        !NO_BEHAVIOUR.test(path) &&
        !DEPENDENCIES.test(path) &&
        !isMarker(nameOf(path)),
    );
    for (const path of candidates) for (const { linker } of [base, head]) await linker.sources.loadFor(path);
    return new Reach(change, candidates);
  }

  get hasAnyCause(): boolean {
    return this.hasOtherCause || this.#production.length > 0;
  }

  /** Whether the code names something that the change does away with. */
  namesWhatIsGone(code: string): boolean {
    return this.#gone.size > 0 && [...wordsIn(code)].some((word) => this.#gone.has(word));
  }

  hasChanged({ file, test }: Version): boolean {
    if (this.#production.length === 0) return false;
    // A request or a browser can reach anything, and a template or data is loaded by convention.
    if (test?.layer !== 'unit' || this.#production.some((path) => !isCode(path))) return true;
    if (!this.#known.has(file)) this.#known.set(file, this.#reaches(file));
    return this.#known.get(file)!;
  }

  #reaches(start: string): boolean {
    const { base } = this.change;
    const changed = new Set(this.#production);
    const found = new Set([start]);
    for (const path of found) {
      if (changed.has(path) || found.size > MOST_FILES) return true;
      const text = textAt(base, path) ?? '';
      const words = wordsIn(text);
      if (
        [...this.#names].some((name) => name.length > 3 && words.has(name) && (path === start || !IMPORTING.test(path)))
      )
        return true;
      const named = IMPORTING.test(path)
        ? (text
            .match(IMPORT)
            ?.join(' ')
            .match(/[\w-]+/g) ?? [])
        : [...words];
      // A test is named after its subject, and `..` names a folder.
      const folders =
        path === start
          ? [nameOf(path).replaceAll(/^test_|[._-]?(?:tests?|spec)?\..*/gi, ''), ...folderOf(path).split('/')]
          : [nameOf(folderOf(path))];
      for (const key of new Set([...named, ...folders].map(keyOf)))
        for (const next of this.#filesBy(key)) found.add(next);
    }
    return false;
  }

  #filesBy(key: string): readonly string[] {
    if (!this.#byKey) {
      const { layout } = this.change.base;
      this.#byKey = new Map();
      for (const path of layout.files.filter((one) => isCode(one) && /^(?:source|support)$/.test(layout.roleOf(one))))
        for (const own of keysOf(path)) append(this.#byKey, own, path);
    }
    return this.#byKey.get(key) ?? [];
  }
}
