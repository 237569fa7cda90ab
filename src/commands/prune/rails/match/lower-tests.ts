/** The live tests below the browser, read only when a browser test leads to them. */
import { singularize, underscore } from '../../ruby/inflection.js';
import type { CodeFile } from '../../../../analysis/languages/contract/names.js';
import { sideOf } from '../../../../analysis/languages/ruby/sides.js';
import type { Linker } from '../../../../analysis/link/linker.js';
import { readTestFile } from '../../../../analysis/link/test-file.js';
import { Lines } from '../../../../model/lines.js';
import type { TestFile } from '../../../../model/tests.js';
import type { Citation } from '../../reading.js';
import { NIL, outlineOf, textOf, truthOf } from '../../ruby/values.js';
import type { Application } from '../application.js';
import { examplesOf } from '../specs/examples.js';
import { type Example, lineage, metadataOf } from '../specs/groups.js';
import type { SupportFiles } from '../specs/support.js';
import { traceOf } from '../specs/trace.js';
import { settle } from '../story/ending.js';
import { lowerStory } from '../story/lower-story.js';
import { controllerOf, type Exchange, type Story } from '../story/story.js';

export interface LowerTest {
  citation: Citation;
  /** `request`, `controller`, `view`, `model`, `policy` and so on. */
  type: string;
  /** The class or the template that its outermost group names. */
  described: string;
  story: Story;
  called: ReadonlySet<string>;
  rendersViews: boolean;
  isConditional: boolean;
  maySwallow: boolean;
}

const FOLDER =
  /(?:^|\/)(?:spec|test)\/(?:[^/]+\/)??(requests?|controllers|apis?|integration|functional|views|models|policies|services|components|queries|helpers|mailers|forms|jobs)\//;
const TYPES: Record<string, string> = { api: 'request', integration: 'request', functional: 'controller' };

function typeOf(path: string): string | undefined {
  const folder = FOLDER.exec(path)?.[1];
  const type = folder && singularize(folder);
  return type && (TYPES[type] ?? type);
}

export class LowerTests {
  readonly #read = new Map<string, LowerTest[]>();
  readonly #inventories = new Map<string, { model: TestFile; lines: Lines }>();
  readonly #mentioning = new Map<string, LowerTest[]>();
  readonly #texts = new Map<string, string>();
  readonly #requests = new Map<string, [LowerTest, Exchange][]>();
  readonly #paths: string[];

  constructor(
    private readonly linker: Linker,
    private readonly application: Application,
    private readonly support: SupportFiles,
    folder: string,
  ) {
    const { sources } = linker;
    // A test that is being pruned is never cited: two of them could each be deleted for the other.
    const isPruned = (path: string): boolean => folder !== '' && `${path}/`.startsWith(`${folder}/`) && !typeOf(path);
    this.#paths = sources.layout.files.filter(
      (path) =>
        path.endsWith('.rb') &&
        path.startsWith(application.folder) &&
        sideOf(path, sources) === 'test' &&
        !/(?:^|\/)(?:system|features?|selenium|acceptance)\//.test(path) &&
        !isPruned(path),
    );
  }

  get paths(): readonly string[] {
    return this.#paths;
  }

  /** Each request that a test sends to the action. */
  requestsTo(action: string): [LowerTest, Exchange][] {
    let requests = this.#requests.get(action);
    if (!requests) {
      requests = this.#mayRequest(action).flatMap((test) =>
        test.story.exchanges
          .filter(({ destination }) => destination?.action === action)
          .map((exchange): [LowerTest, Exchange] => [test, exchange]),
      );
      for (const [, exchange] of requests) settle(exchange, this.application.controllers.endingsOf(action) ?? []);
      this.#requests.set(action, requests);
    }
    return requests;
  }

  #mayRequest(action: string): LowerTest[] {
    const routes = this.application.routes.routesTo(action);
    const segments = routes.map(({ path }) => path.match(/(?<=\/)[\w-]+/g)?.at(-1) ?? 'root_');
    const words = [controllerOf(action).replace(/^.*\//, ''), ...segments].map((word) =>
      singularize(word).replace(/y$/, ''),
    );
    const sends = (path: string): boolean => /^(?:request|controller)$/.test(typeOf(path) ?? 'request');
    return this.#matching(`requests ${[...new Set(words)].join(' ')}`, (path) => {
      const text = sends(path) ? this.#textOf(path) : '';
      return (
        words.some((word) => text.includes(word.replaceAll(/[_-]/g, ''))) ||
        (words.includes('root_') && /get\W+\/\W/.test(text))
      );
    });
  }

  /** The tests in the files that are named after a class or a folder of templates. */
  about(name: string): LowerTest[] {
    const stem = underscore(name.replace(/^.*::/, ''));
    const named = new RegExp(`/${stem.replaceAll(/[^\w/]/g, '')}(?:_(?:spec|test)\\.rb$|/)`);
    return this.#matching(
      `about ${stem}`,
      (path) => named.test(path) && !/^(?:request|controller)$/.test(typeOf(path) ?? ''),
    );
  }

  #textOf(path: string): string {
    let text = this.#texts.get(path);
    if (text === undefined) {
      text = (this.linker.sources.text(path) ?? '').toLowerCase().replaceAll(/[_-]/g, '');
      this.#texts.set(path, text);
    }
    return text;
  }

  #matching(key: string, isWanted: (path: string) => boolean): LowerTest[] {
    let tests = this.#mentioning.get(key);
    if (!tests)
      this.#mentioning.set(key, (tests = this.#paths.filter(isWanted).flatMap((path) => this.#testsIn(path))));
    return tests;
  }

  #inventoryOf(file: CodeFile): { model: TestFile; lines: Lines } {
    let found = this.#inventories.get(file.path);
    if (!found) {
      found = { model: readTestFile(this.linker, file, 'inventory'), lines: new Lines(file.text) };
      this.#inventories.set(file.path, found);
    }
    return found;
  }

  #testsIn(path: string): LowerTest[] {
    let tests = this.#read.get(path);
    if (!tests) {
      const file = this.linker.sources.file(path);
      const examples = file?.facts.syntaxErrors.length === 0 ? examplesOf(file, this.linker.sources) : [];
      this.#read.set(path, (tests = examples.flatMap((example) => this.#lowerTest(example, file!) ?? [])));
    }
    return tests;
  }

  #lowerTest(example: Example, file: CodeFile): LowerTest | undefined {
    const { routine, frame } = example.body;
    const { model, lines } = this.#inventoryOf(frame.file);
    const test = model.tests.findLast(({ start, end }) => start <= routine.start && routine.end <= end);
    const isOff = (key: string): boolean => truthOf(metadataOf(example, key) ?? NIL) === true;
    const neverRuns =
      this.#inventoryOf(file).model.uncollected.length > 0 &&
      frame.file === file &&
      model.uncollected.some(({ start }) => start === test?.start);
    if (!test || test.status === 'skipped' || test.status === 'todo' || isOff('skip') || isOff('pending') || neverRuns)
      return undefined;
    if (test.marks.some(({ kind }) => kind === 'expected-failure')) return undefined;

    const named = lineage(example.group).findLast(({ subject }) => subject)?.subject;
    const described = named?.kind === 'term' ? named.name : outlineOf(named ?? NIL);
    const isController = described.endsWith('Controller');
    const type = textOf(metadataOf(example, 'type')) ?? typeOf(file.path) ?? (isController ? 'controller' : 'request');
    if (/^(?:system|feature)$/.test(type)) return undefined;
    const { events, called } = traceOf(example, {
      repository: this.linker.sources,
      support: this.support,
      type,
      isBrowser: false,
      translate: this.application.translate,
    });
    const story = lowerStory(events, this.application, isController ? underscore(described.slice(0, -10)) : undefined);
    if (story.opaque.some(({ what }) => what.startsWith('calls visit,'))) return undefined;
    const asked = metadataOf(example, 'render_views');
    const callsAction = type === 'controller' && !/IntegrationTest/.test(file.text);
    const hasTag = ['skip', 'pending', 'if', 'unless'].some((key) => metadataOf(example, key)?.kind === 'term');
    return {
      citation: { file: frame.file.path, line: lines.lineAt(test.start) },
      type,
      described,
      story,
      called,
      rendersViews: !callsAction || (asked ? truthOf(asked) === true : this.support.rendersViews(file)),
      isConditional:
        test.status !== 'active' ||
        example.assumed ||
        story.maySkip ||
        hasTag ||
        this.support.mayExclude(example, type, this.application.folder),
      maySwallow: /\brescue\b/.test(frame.file.text.slice(test.start, test.end)),
    };
  }
}
