/** The live tests below the browser, read only when a browser test leads to them. */
import { singularize, underscore } from '../../ruby/inflection.js';
import { sideOf } from '../../../../analysis/languages/ruby/sides.js';
import type { Linker } from '../../../../analysis/link/linker.js';
import { readTestFile } from '../../../../analysis/link/test-file.js';
import { Lines } from '../../../../model/lines.js';
import type { Span } from '../../../../model/code.js';
import type { Citation } from '../../reading.js';
import { NIL, outlineOf, textOf, truthOf } from '../../ruby/values.js';
import type { Application } from '../application.js';
import { examplesOf } from '../specs/examples.js';
import { type Example, lineage, metadataOf } from '../specs/groups.js';
import type { SupportFiles } from '../specs/support.js';
import { traceOf } from '../specs/trace.js';
import { settle } from '../story/ending.js';
import { lowerStory } from '../story/lower-story.js';
import type { Exchange, Story } from '../story/story.js';
import { mayReach, Mentions, OF_BROWSER } from './mentions.js';

export interface LowerTest {
  citation: Citation;
  story: Story;
  /** It calls one controller, and so can follow no journey. */
  callsAction: boolean;
  /** It is a matcher and no more: `it { is_expected.to … }`. */
  isOneLiner: boolean;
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

/** A test that runs and must pass. */
interface Live extends Span {
  line: number;
  isActive: boolean;
}

export class LowerTests {
  readonly #examples = new Map<string, Example[]>();
  readonly #traced = new Map<Example, LowerTest | undefined>();
  readonly #inventories = new Map<string, (Span & { live?: Live; isCollected: boolean })[]>();
  #mentions: Mentions | undefined;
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
        !OF_BROWSER.test(path) &&
        !/\/routing\/|rout(?:ing|es)_(?:spec|test)\.rb$/.test(path) &&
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
    const sends = (path: string): boolean => /^(?:request|controller)$/.test(typeOf(path) ?? 'request');
    this.#mentions ??= new Mentions(this.#paths.filter(sends), this.linker.sources, this.application);
    return [...this.#mentions.of(action)].flatMap(([path, places]) =>
      this.#testsAmong(mayReach(this.#examplesIn(path), path, places), path),
    );
  }

  #examplesIn(path: string): Example[] {
    let examples = this.#examples.get(path);
    if (!examples) {
      const file = this.linker.sources.file(path);
      examples = file?.facts.syntaxErrors.length === 0 ? examplesOf(file, this.linker.sources, this.support) : [];
      this.#examples.set(path, examples);
    }
    return examples;
  }

  #testsAmong(examples: readonly Example[], path: string): LowerTest[] {
    return examples.flatMap((example) => {
      if (!this.#traced.has(example)) this.#traced.set(example, this.#lowerTest(example, path));
      return this.#traced.get(example) ?? [];
    });
  }

  #liveAt({ routine, frame: { file } }: Example['body'], isOwnFile: boolean): Live | undefined {
    let tests = this.#inventories.get(file.path);
    if (!tests) {
      const model = readTestFile(this.linker, file, 'inventory');
      const lines = new Lines(file.text);
      const uncollected = new Set(model.uncollected.map(({ start }) => start));
      tests = model.tests.map(({ start, end, status, marks }) => {
        const isOff =
          status === 'skipped' || status === 'todo' || marks.some(({ kind }) => kind === 'expected-failure');
        const live = isOff ? undefined : { start, end, line: lines.lineAt(start), isActive: status === 'active' };
        return { start, end, live, isCollected: !uncollected.has(start) };
      });
      this.#inventories.set(file.path, tests);
    }
    const test = tests.findLast(({ start, end }) => start <= routine.start && routine.end <= end);
    return test?.isCollected || !isOwnFile ? test?.live : undefined;
  }

  #lowerTest(example: Example, path: string): LowerTest | undefined {
    const { frame } = example.body;
    const file = frame.file.path === path ? frame.file : this.linker.sources.file(path)!;
    const test = this.#liveAt(example.body, frame.file === file);
    const isOff = (key: string): boolean => truthOf(metadataOf(example, key) ?? NIL) === true;
    if (!test || isOff('skip') || isOff('pending')) return undefined;

    const named = lineage(example.group).findLast(({ subject }) => subject)?.subject;
    const described = named?.kind === 'term' ? named.name : outlineOf(named ?? NIL);
    const isController = described.endsWith('Controller');
    const type = textOf(metadataOf(example, 'type')) ?? typeOf(file.path) ?? (isController ? 'controller' : 'request');
    if (/^(?:system|feature|routing)$/.test(type)) return undefined;
    const { events } = traceOf(example, {
      repository: this.linker.sources,
      support: this.support,
      type,
      isBrowser: false,
      translate: this.application.translate,
    });
    if (events.some((event) => event.kind === 'check' && /^(?:route_to|be_routable)$/.test(event.matcher.name)))
      return undefined;
    const story = lowerStory(events, this.application, isController ? underscore(described.slice(0, -10)) : undefined);
    if (story.opaque.some(({ what }) => what.startsWith('calls visit,'))) return undefined;
    const asked = metadataOf(example, 'render_views');
    const callsAction = type === 'controller' && !/IntegrationTest/.test(file.text);
    const hasTag = ['skip', 'pending', 'if', 'unless'].some((key) => metadataOf(example, key)?.kind === 'term');
    return {
      citation: { file: frame.file.path, line: test.line },
      story,
      callsAction,
      isOneLiner: /^(?:(?:it|specify)\s*\{|should [a-z]).*$/.test(frame.file.text.slice(test.start, test.end)),
      // Only RSpec leaves the views out.
      rendersViews:
        !callsAction ||
        /(?:^|\/)test_[^/]*$|_test\.rb$/.test(file.path) ||
        (asked ? truthOf(asked) === true : this.support.rendersViews(file)),
      isConditional:
        !test.isActive ||
        example.assumed ||
        story.maySkip ||
        hasTag ||
        this.support.mayExclude(example, type, this.application.folder),
      maySwallow: /\brescue\b/.test(frame.file.text.slice(test.start, test.end)),
    };
  }
}
