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
  /(?:^|\/)(?:\.|docs?\/|LICENSE|CHANGE|NEWS|AUTHORS|changes\.xml)|\.(?:md|rst|adoc|snap|png|svg|jpe?g|gif)$|\.config\.[cm]?[jt]s$|testworth/i;
const DEPENDENCIES = /\.lock$|lock\.\w+$|\.sum$|requirements.*\.txt$|\.versions\.toml$|\.props$|\.resolved$/;
/** Their files name what they use in imports. */
const IMPORTING = /\.(?:[cm]?[jt]sx?|vue|svelte|py)$/;
const IMPORT = /(?:from|import|require|mock|patch)\W+['"][^'"\n]+['"]|^\s*(?:from \S+ )?import\b.*(?:\([^)]*\))?/gm;
const SCHEMA = /(?:^|\/)(?:migrat\w+\/|db\/schema\.)/i;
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

/** Without comments and inline tests. */
export function productionText(side: Workspace, path: string): string | undefined {
  const file = side.layout.has(path) ? side.linker.sources.file(path) : undefined;
  const holes = [...(file?.facts.comments ?? []), ...(file?.facts.steps.filter(isTestOnly) ?? [])].toSorted(
    (a, b) => a.start - b.start,
  );
  const text = textAt(side, path);
  return text && withoutComments(text, { start: 0, end: text.length }, holes);
}

function behaviourOf(side: Workspace, path: string): string | undefined {
  return productionText(side, path)?.replaceAll(/\s+/g, '');
}

/** The file as it would be with this test alone. */
function textFor({ lines: { text }, model, start, end }: Version): string {
  const { tests = [], imports = [] } = model ?? {};
  const others = tests.filter((test) => test.end <= start || test.start >= end);
  const rest = withoutComments(
    text,
    { start: 0, end: text.length },
    [...others, ...imports].toSorted((a, b) => a.start - b.start),
  );
  const used = wordsIn(rest);
  const isUsed = (line: string): boolean => {
    const names = [...wordsIn(line.replaceAll(/["'].*["']/g, ''))].filter(
      (word) => !/^(?:import|from|as|type|const|require\w*)$/.test(word),
    );
    return names.length === 0 || line.includes('*') || names.some((name) => used.has(name));
  };
  return [...imports.map((one) => text.slice(one.start, one.end)).filter(isUsed), rest].join('\n');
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
    if (code.kind === 'collection')
      for (const item of code.items) if (item.kind === 'labelled') note(item.label, depth + 1);
    if (code.kind === 'assignment' && code.target.kind === 'chain') note(code.target.links.at(-1)?.name, depth + 1);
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
  readonly #known = new Map<Version, boolean>();
  /** The files that each file uses. Undefined for one that has changed. */
  readonly #uses = new Map<string, string[] | undefined>();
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

  hasChanged(version: Version): boolean {
    if (this.#production.length === 0) return false;
    // A request or a browser can reach anything, and a template or data is loaded by convention.
    if (version.test?.layer !== 'unit' || this.#production.some((path) => !isCode(path) || SCHEMA.test(path)))
      return true;
    if (!this.#known.has(version)) this.#known.set(version, this.#reaches(version));
    return this.#known.get(version)!;
  }

  #reaches(version: Version): boolean {
    const { file } = version;
    // A test is named after its subject, and `..` names a folder.
    const subject = nameOf(file).replaceAll(/^test_|[._-]?(?:tests?|spec)?\..*/gi, '');
    const text = textFor(version);
    if (this.#production.includes(file) || this.#namesChanged(text)) return true;
    const found = new Set(this.#usedBy(file, text, [subject, ...folderOf(file).split('/')]));
    for (const path of found) {
      if (!this.#uses.has(path)) {
        const own = textAt(this.change.base, path) ?? '';
        const isChanged = this.#production.includes(path) || (!IMPORTING.test(path) && this.#namesChanged(own));
        this.#uses.set(path, isChanged ? undefined : this.#usedBy(path, own, [nameOf(folderOf(path))]));
      }
      const next = this.#uses.get(path);
      if (!next || found.size > MOST_FILES) return true;
      for (const one of next) found.add(one);
    }
    return false;
  }

  #namesChanged(text: string): boolean {
    return [...wordsIn(text)].some((word) => word.length > 3 && this.#names.has(word));
  }

  #usedBy(path: string, text: string, implied: readonly string[]): string[] {
    const named = IMPORTING.test(path)
      ? (text
          .match(IMPORT)
          ?.join(' ')
          .match(/[\w-]+/g) ?? [])
      : wordsIn(text);
    return [...new Set([...named, ...implied].map(keyOf))].flatMap((key) => this.#filesBy(key));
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
