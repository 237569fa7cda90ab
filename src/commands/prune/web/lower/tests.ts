/** The project's JavaScript tests as stories. A file is parsed only when its text may hold what is looked for. */
import { collect } from '../../../../analysis/link/declarations/collect.js';
import { asUnreadable } from '../../../../analysis/link/sources.js';
import { readTestFile } from '../../../../analysis/link/test-file.js';
import { Lines } from '../../../../model/lines.js';
import { folderOf, nameOf } from '../../../../model/paths.js';
import type { Unread } from '../../../../model/prune.js';
import type { TestCase } from '../../../../model/tests.js';
import type { Workspace } from '../../../../analysis/workspace/index.js';
import type { Citation } from '../../reading.js';
import { CALLS_API, MOUNTS } from '../kind.js';
import { Bodies } from '../run/body.js';
import { type Story, storyOf } from '../story/story.js';

export interface LowerTest {
  citation: Citation;
  story: Story;
  /** Whole clauses. */
  doubts: string[];
  unread: Unread[];
}

const SERVER_TEST = /(?:^|[/._-])(?:api|server|backend|handlers?|controllers?|routers?|requests?|services?)[/._-]/i;

function usesPage({ visits, gestures, checks, exchanges }: Story): boolean {
  const looks = checks.some(({ element, aspect }) => element.length > 0 || aspect === 'url');
  return visits.length > 0 || gestures.length > 0 || looks || exchanges.some(({ direct }) => !direct);
}

export function isApiTest(story: Story): boolean {
  return story.exchanges.some(({ direct }) => direct) && !story.mounted && !usesPage(story);
}

export function isComponentTest(story: Story): boolean {
  return story.mounted !== undefined && story.visits.length === 0;
}

export function isScript({ layout }: Workspace, path: string): boolean {
  return /^(?:java|type)script$/.test(layout.languageOf(path) ?? '');
}

export class Tests {
  /** The files that could not be read, each with the reason. */
  readonly unreadable = new Map<string, string>();
  readonly #bodies: Bodies;
  readonly #texts = new Map<string, string>();
  readonly #mentions = new Map<string, string[]>();
  readonly #live = new Map<string, LowerTest[]>();
  #api: LowerTest[] | undefined;
  #serverFiles: string[] | undefined;
  #componentFiles: string[] | undefined;

  private constructor(
    private readonly workspace: Workspace,
    readonly paths: string[],
  ) {
    this.#bodies = new Bodies(workspace.linker);
  }

  static async open(workspace: Workspace): Promise<Tests> {
    const scripts = workspace.layout.files.filter((path) => isScript(workspace, path));
    return new Tests(workspace, await workspace.linker.sources.testFilesAmong(scripts));
  }

  /** One story for each expansion. */
  storiesOf(path: string, test: TestCase): Story[] {
    const { linker } = this.workspace;
    const found = collect(linker, linker.sources.parse(path)).tests.find(({ start }) => start === test.start);
    return found ? this.#bodies.of(found).map((body) => storyOf(body, `${nameOf(path)} ${test.name}`)) : [];
  }

  get api(): LowerTest[] {
    // A test may reach its client through a helper, so its place counts too.
    const mayCall = (path: string): boolean =>
      CALLS_API.test(this.#text(path)) || /(?:^|[/._-])(?:api|requests?|routes?)[/._-]/.test(path);
    this.#api ??= this.paths.filter(mayCall).flatMap((path) => this.#in(path).filter(({ story }) => isApiTest(story)));
    return this.#api;
  }

  /** The test files of every language that may test a server. */
  get serverFiles(): string[] {
    const { layout } = this.workspace;
    this.#serverFiles ??= [
      ...new Set(this.api.map(({ citation }) => citation.file)),
      ...layout.files.filter((path) => {
        if (layout.roleOf(path) !== 'test' || !SERVER_TEST.test(path) || /cypress|playwright/.test(path)) return false;
        if (!isScript(this.workspace, path)) return /test|spec/i.test(nameOf(path).replace('conftest', ''));
        return (
          this.paths.includes(path) && !MOUNTS.test(this.#text(path)) && !/@playwright|\bcy\./.test(this.#text(path))
        );
      }),
    ];
    return this.#serverFiles;
  }

  get componentFiles(): string[] {
    // A server renders templates too.
    const draws = (path: string): boolean =>
      !SERVER_TEST.test(path) || /\/>|\.vue\b|@testing-library/.test(this.#text(path));
    return (this.#componentFiles ??= this.paths.filter((path) => MOUNTS.test(this.#text(path)) && draws(path)));
  }

  /** With `whole`, the words must be all of a string or a pattern, in the same case. */
  componentsMentioning(words: string, whole = false): LowerTest[] {
    // Any other character may be written with an escape.
    const source = words.replaceAll(/[^\w ]+/g, (run) => `.{${run.length},${2 * run.length}}`);
    const pattern = whole ? new RegExp(`${source}(?<=['"\`/^]${source})['"\`/$]`) : new RegExp(source, 'i');
    const paths =
      this.#mentions.get(String(pattern)) ?? this.componentFiles.filter((path) => pattern.test(this.#text(path)));
    this.#mentions.set(String(pattern), paths);
    return paths.flatMap((path) => this.#in(path).filter(({ story }) => isComponentTest(story)));
  }

  /** Whether every one of several test files in the folder calls the helper. */
  isHabitIn(folder: string, helper: string): boolean {
    const beside = this.paths.filter((path) => folderOf(path) === folder);
    return beside.length >= 5 && beside.every((path) => this.#text(path).includes(`${helper}(`));
  }

  unitsCalling(name: string): LowerTest[] {
    const paths = this.paths.filter((path) => this.#text(path).includes(`${name}(`));
    const calls = ({ story }: LowerTest): boolean =>
      story.called.includes(name) && !usesPage(story) && story.checks.length > 0;
    return paths.flatMap((path) => this.#in(path).filter(calls));
  }

  #text(path: string): string {
    if (!this.#texts.has(path)) this.#texts.set(path, this.workspace.linker.sources.text(path) ?? '');
    return this.#texts.get(path) ?? '';
  }

  #in(path: string): LowerTest[] {
    try {
      if (!this.#live.has(path)) this.#live.set(path, this.#read(path));
    } catch (error) {
      this.#live.set(path, []);
      this.unreadable.set(path, asUnreadable(error).message);
    }
    return this.#live.get(path) ?? [];
  }

  #read(path: string): LowerTest[] {
    const { linker } = this.workspace;
    const code = linker.sources.parse(path);
    const file = readTestFile(linker, code, 'inventory');
    const lines = new Lines(code.text);
    const isFocused = [file, ...file.suites, ...file.tests].some(({ marks }) =>
      marks.some(({ kind }) => kind === 'focus'),
    );
    return collect(linker, code).tests.flatMap((found, index) => {
      const test = file.tests[index];
      if (!test || (test.status !== 'active' && test.status !== 'conditional')) return [];
      if (file.uncollected.some(({ start }) => start === test.start)) return [];
      if (test.marks.some(({ kind }) => kind === 'expected-failure')) return [];
      const citation = { file: path, line: lines.lineAt(test.nameStart) };
      return this.#bodies.of(found).map((body) => {
        const story = storyOf(body, `${nameOf(path)} ${test.name}`);
        const doubts = story.mocks ? ['the lower test uses mocks'] : [];
        if (test.status === 'conditional' || isFocused) doubts.push('the lower test does not always run');
        const unread = story.unread.map(({ cause, what }) => ({ cause, what: `the lower test ${what}` }));
        return { citation, story, doubts, unread };
      });
    });
  }
}
