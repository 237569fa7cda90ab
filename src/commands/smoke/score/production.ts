/** How much production code depends on a test's subject. */
import { append } from '../../../model/group.js';
import type { Platform } from '../../../model/smoke.js';
import { wordsOf } from '../../../model/words.js';
import { nameOf } from '../../../model/paths.js';
import { OutcomeCache } from '../../../analysis/workspace/cache.js';
import type { Workspace } from '../../../analysis/workspace/index.js';
import { basePlatformOf } from '../inventory/platforms.js';
import { SCREEN, stemOf, subjectNameOf } from './names.js';
import { Namesakes } from './namesakes.js';
import { homeOf, type Outline, outlineOf } from './outline.js';

export interface Subject {
  name: string;
  /** How many other production files use it, and how many there are in its family of languages. */
  dependents: number;
  among: number;
  lines: number;
  /** Where many files depend on it, directly or through others: at least how many. */
  reach: number | undefined;
  deprecated: boolean;
  /** A large share of the production code uses it. */
  core: boolean;
  /** A core file that uses it. */
  coreUser: string | undefined;
}

/** Code is core when this share of the production files use it, within these bounds. */
const CORE = { share: 0.1, least: 5, most: 20 };
/** The same, for the files that are this many uses away at most. Further off, everything depends on everything. */
const WIDE = { share: 0.2, least: 10, most: 30, steps: 3 };
/** An interface with more implementations than this is a convention, whose users need none in particular. */
const MOST_IMPLEMENTATIONS = 5;

const BUILD_SCRIPT = /\.kts$|(?:^|\/)Package(?:@[^/]*)?\.swift$/;
const NOT_SHIPPED = /(?:^|\/)(?:[^/]*\b(?:examples?|demos?)|docs?|benchmarks?)\//i;

/** The production code of one family of languages. */
export class Production {
  readonly #files = new Map<string, Outline>();
  /** By the words of a file's name, or of a name that it offers. */
  readonly #subjects = new Namesakes();
  /** The files in use, by all but the last word of their names. */
  readonly #longerNamed = new Map<string, Outline[]>();
  /** For each file, who uses which of its names. */
  readonly #uses = new Map<Outline, { name: string; user: Outline }[]>();
  readonly #implemented = new Map<Outline, Outline[]>();
  readonly #users = new Map<Outline, Outline[]>();
  readonly #known = new Map<string, Subject>();

  static async read(workspace: Workspace, platform: Platform): Promise<Production> {
    const { layout, linker } = workspace;
    const paths = layout.files.filter(
      (path) =>
        basePlatformOf(layout, path) === platform &&
        layout.roleOf(path) === 'source' &&
        !BUILD_SCRIPT.test(path) &&
        // Below a source set, `example` is part of a package's name.
        !NOT_SHIPPED.test(path.replace(/\bsrc\/.*/, '')),
    );
    const cache = await OutcomeCache.open(workspace, ['outlines', platform]);
    const outlines: Outline[] = [];
    for (const path of paths) {
      const text = (): string => linker.sources.text(path) ?? '';
      outlines.push(await cache.of(path, undefined, () => outlineOf(platform, path, text())));
    }
    cache.save();
    return new Production(outlines, platform);
  }

  private constructor(outlines: readonly Outline[], platform: Platform) {
    const offered = new Namesakes();
    for (const file of outlines) {
      const { path } = file;
      this.#files.set(path, file);
      for (const name of file.offers) offered.add(name, file.home, path);
      for (const name of [stemOf(path), ...file.offers]) this.#subjects.add(wordsOf(name), homeOf(path), path);
    }
    this.#link(offered, platform === 'jvm');
    for (const file of this.#uses.keys())
      append(this.#longerNamed, wordsOf(stemOf(file.path)).replace(/ ?\S+$/, ''), file);
  }

  /** Where `importsAreExact`, a name from a package that does not offer it is a library's. */
  #link(offered: Namesakes, importsAreExact: boolean): void {
    const implementations = new Map<Outline, Outline[]>();
    for (const user of this.#files.values()) {
      for (const { name, from } of user.uses) {
        const exact = offered.nearest(name, user.path, from ?? user.home);
        const used = this.#files.get(exact ?? (from && importsAreExact ? '' : offered.nearest(name, user.path)) ?? '');
        if (!used || used === user) continue;
        append(this.#uses, used, { name, user });
        if (user.bases.includes(name) && used.interfaces.includes(name)) append(implementations, used, user);
      }
    }
    for (const [contract, all] of implementations) {
      if (all.length <= MOST_IMPLEMENTATIONS) for (const each of all) append(this.#implemented, each, contract);
    }
  }

  /** The file or type that the test file is named after; of several, the nearest. */
  subjectOf(testPath: string): Subject | undefined {
    const words = wordsOf(subjectNameOf(testPath));
    const path = this.#subjects.nearest(words, testPath, homeOf(testPath)) ?? this.#subjects.nearest(words, testPath);
    const file = path === undefined ? this.#onlyOneStarting(words) : this.#files.get(path);
    if (!file || file.offers.length === 0) return undefined;
    const part = wordsOf(stemOf(file.path)) === words ? undefined : file.offers.find((each) => wordsOf(each) === words);
    const key = `${file.path} ${part}`;
    if (!this.#known.has(key)) this.#known.set(key, this.#weigh(file, part));
    return this.#known.get(key);
  }

  #weigh(file: Outline, part: string | undefined): Subject {
    const stem = stemOf(file.path);
    const users = part ? this.#directUsers(file, part) : this.#usersOf(file);
    const deprecated = file.deprecated.some((each) => wordsOf(each) === wordsOf(part ?? stem));
    const coreUser = users.find((user) => this.#areMany(this.#usersOf(user)));
    return {
      name: part ?? (file.offers.includes(stem) ? stem : nameOf(file.path)),
      dependents: users.length,
      among: this.#files.size,
      lines: file.lines,
      reach: deprecated ? undefined : this.#wideReach(file, users),
      deprecated,
      core: !deprecated && this.#areMany(users),
      coreUser: coreUser && !deprecated ? stemOf(coreUser.path) : undefined,
    };
  }

  #directUsers(file: Outline, only?: string): Outline[] {
    const uses = this.#uses.get(file)?.filter(({ name }) => only === undefined || name === only);
    return [...new Set(uses?.map(({ user }) => user))];
  }

  /** Code reaches `SqlUserStore` through the interface `UserStore`, so the users of that count too. */
  #usersOf(file: Outline): Outline[] {
    let users = this.#users.get(file);
    if (!users) {
      const all = [file, ...(this.#implemented.get(file) ?? [])].flatMap((each) => this.#directUsers(each));
      this.#users.set(file, (users = [...new Set(all)].filter((user) => user !== file)));
    }
    return users;
  }

  #areMany({ length }: Outline[]): boolean {
    return length >= this.#many(CORE);
  }

  #many({ share, least, most }: typeof CORE): number {
    return Math.max(least, Math.min(most, Math.ceil(this.#files.size * share)));
  }

  /** It stops at enough, so that no subject costs a walk of the whole graph. */
  #wideReach(file: Outline, users: Outline[]): number | undefined {
    const enough = this.#many(WIDE);
    const steps = new Map(users.map((user) => [user, 1]));
    for (const [user, step] of steps) {
      if (steps.size >= enough || step === WIDE.steps) break;
      // What leads to a screen does not need that screen's parts.
      if (SCREEN.test(wordsOf(stemOf(user.path)))) continue;
      for (const next of this.#usersOf(user).slice(0, enough + 1))
        if (next !== file && !steps.has(next)) steps.set(next, step + 1);
    }
    return steps.size >= enough ? steps.size : undefined;
  }

  /** UploadTests is about UploadRequest.swift, when no other file in use has that name and one word more. */
  #onlyOneStarting(words: string): Outline | undefined {
    const fitting = this.#longerNamed.get(words);
    return fitting?.length === 1 ? fitting[0] : undefined;
  }
}
