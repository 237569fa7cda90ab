/** Runs a page's templates and helpers on unknown data, and keeps the HTML that they write. */
import type { CodeFile } from '../../../../analysis/languages/contract/names.js';
import type { Host } from '../../ruby/host.js';
import { Interpreter } from '../../ruby/interpreter.js';
import {
  type Closure,
  HOLE,
  type Instance,
  type Invocation,
  NIL,
  plain,
  term,
  textOf,
  type Value,
} from '../../ruby/values.js';
import { OUTPUT, WRITE, YIELD } from './erb.js';
import { bareField } from './fields.js';
import { FORM_HELPERS } from './forms.js';
import type { Markup } from './markup.js';
import { inclusionOf, isForDevelopers, pathsOf } from './partials.js';
import { type Project, translated } from './project.js';
import { contentOf, TAG_HELPERS, tagNamed } from './tag-helpers.js';
import type { View } from './view.js';

interface Rendering {
  path: string;
  locals: Map<string, Value>;
  /** What a bare `yield` gives. */
  body?: (args: Value[]) => string;
}

const HELPERS = new Map(Object.entries({ ...TAG_HELPERS, ...FORM_HELPERS }));
/** Rails's helpers that write no controls and no words of their own. */
const PLAIN_HELPERS =
  /^(?:@.*|\*|l|localize|number_\w+|pluralize|truncate|\w+_in_words\w*|humanized_money\w*|dom_(?:id|class)|cache\w*|cycle|j|escape_javascript|format|sprintf|strip_tags|highlight|options_\w+|url_for|\w+_(?:path|url)|(?:javascript|stylesheet|favicon|csrf|csp|vite)_\w+|turbo_stream_from)$/;

export class Renderer implements Host, View {
  readonly markup: Markup;
  readonly unread = new Set<string>();

  readonly #interpreter: Interpreter;
  readonly #self: Instance;
  readonly #objects = new Map<Value, (call: Invocation) => Value | string | undefined>();
  readonly #sections = new Map<string, string>();
  readonly #renderings: Rendering[] = [];
  readonly #texts = new Map<CodeFile, string[]>();
  #output = '';
  /** How often the page's own sections or forms were used. */
  #pageReads = 0;

  constructor(
    private readonly project: Project,
    readonly action: string,
    private readonly folders: readonly string[],
  ) {
    this.markup = project.markup;
    this.#interpreter = new Interpreter(project.sources, this);
    const method = (name: string): Closure | undefined => {
      const helper = project.helpers.get(name);
      return helper && { kind: 'closure', routine: helper.routine, frame: this.#interpreter.frameFor(helper.file) };
    };
    this.#self = { kind: 'instance', name: 'view', fields: new Map(), method };
  }

  /** The page goes into its first layout; any others stand beside it. */
  page(path: string, layouts: readonly string[]): string | undefined {
    const body = this.#render({ path, locals: new Map() });
    if (body === undefined) return undefined;
    let isPlaced = false;
    const place = (): string => {
      const text = isPlaced ? '' : body;
      isPlaced = true;
      return text;
    };
    const around = layouts.map((layout) => this.#render({ path: layout, locals: new Map(), body: place }) ?? '');
    if (this.#interpreter.cutShort) this.unread.add(`the rest of ${path}`);
    return `<whole-page>${around.join('')}${place()}</whole-page>`;
  }

  opens(path: string): boolean {
    return this.project.isHelperFile(path);
  }

  override(call: Invocation, { file }: { file: CodeFile }): Value | undefined {
    const { receiver, name, args } = call;
    const object = receiver && this.#objects.get(receiver);
    if (object) return valueOf(object(call));
    if (name === WRITE) return this.#write(this.#texts.get(file)?.[Number(textOf(args[0]))] ?? '');
    if (receiver?.kind === 'term' && receiver.name === OUTPUT) return this.#show(args[0] ?? NIL);
    if (name === 'block_given?' && this.#texts.has(file)) return plain(this.#renderings.at(-1)?.body !== undefined);
    // A hash does not remember that an entry was set on some paths only, and these decide where a control leads.
    const key = name === '[]=' && this.#interpreter.assumptions.length > 0 ? textOf(args[0]) : undefined;
    if (receiver?.kind !== 'hash' || !key || !/^(?:(?:turbo_)?method|url|href)$/.test(key)) return undefined;
    receiver.entries.set(key, term('@either', undefined, [args[1] ?? NIL, receiver.entries.get(key) ?? NIL]));
    return args[1];
  }

  call(call: Invocation): Value | undefined {
    const { receiver, name, block } = call;
    if (!receiver || receiver === this.#self) return valueOf(this.#helper(call));
    if (block && /^(?:map|collect|flat_map)$/.test(name)) return term('map', receiver, [plain(this.capture(block))]);
    const isModule = receiver.kind === 'term' && /^(?:I18n|ERB::Util|helpers)$/.test(receiver.name);
    return isModule ? valueOf(this.#helper(call)) : undefined;
  }

  object(answer: (call: Invocation) => Value | string | undefined): Value {
    const made: Instance = { kind: 'instance', name: 'builder', fields: new Map(), method: () => undefined };
    this.#objects.set(made, answer);
    return made;
  }

  capture(block: Closure, args: Value[] = []): string {
    return this.#captured(() => this.#interpreter.invoke(block, args));
  }

  translate(key: string): string | undefined {
    const found = this.project.translate(key);
    return found?.kind === 'plain' || found?.kind === 'template' ? this.markup.text(found) : undefined;
  }

  #captured(work: () => Value): string {
    const outer = this.#output;
    this.#output = '';
    try {
      const result = work();
      return this.#output || this.markup.content(result);
    } finally {
      this.#output = outer;
    }
  }

  #write(text: string): Value {
    this.#output += text;
    return NIL;
  }

  #show(value: Value): Value {
    if (value.kind === 'term' && (value.args.length > 0 || value.block)) {
      const { receiver, name } = value;
      if (receiver ? this.#objects.has(receiver) && !/error|hint/.test(name) : !PLAIN_HELPERS.test(name))
        this.unread.add(name);
    }
    return this.#write(this.markup.content(value));
  }

  #helper(call: Invocation): Value | string | undefined {
    const { name, args } = call;
    const key = textOf(args[0]);
    const current = this.#renderings.at(-1);
    if (/^(?:__yield|content_for|provide)$|form_(?:for|with)$/.test(name)) this.#pageReads += 1;
    switch (name) {
      case 'render':
        return this.#include(call);
      case 'concat':
      case 'safe_concat':
        return this.#show(args[0] ?? NIL);
      case 'local_assigns':
        return { kind: 'hash', entries: current?.locals ?? new Map(), open: this.#renderings.length === 1 };
      case 't':
      case 'translate':
        return translated(call, current?.path ?? '', this.project);
      case 'tag':
        return key
          ? tagNamed(key, call, this)
          : this.object((one) => tagNamed(one.name.replaceAll('_', '-'), one, this));
      case YIELD:
        return key
          ? (this.#sections.get(key) ?? '')
          : (this.#renderings.findLast(({ body }) => body)?.body?.(args) ?? '');
      case 'content_for':
      case 'provide':
        if (!call.block && args.length < 2) return this.#sections.get(key ?? '') ?? NIL;
        this.#sections.set(key ?? '', (this.#sections.get(key ?? '') ?? '') + contentOf(call, args[1], this));
        return NIL;
      default:
        return HELPERS.get(name)?.(call, this) ?? bareField(call, this);
    }
  }

  #include(call: Invocation): string {
    const { block } = call;
    const { name, candidates, locals } = inclusionOf(call, this.folders);
    const paths = pathsOf(candidates, this.project.templates);
    if (!paths) {
      if (!this.#interpreter.assumptions.some(isForDevelopers)) this.unread.add(name.replaceAll(HOLE, '*'));
      return block ? this.capture(block) : '';
    }
    const depth = this.#renderings.length;
    // The block belongs to the template that wrote it, whose locals and lazy keys it uses.
    const body = (args: Value[]): string => {
      const inner = this.#renderings.splice(depth);
      try {
        return block ? this.capture(block, args) : '';
      } finally {
        this.#renderings.push(...inner);
      }
    };
    return paths
      .flatMap((path) =>
        locals.map(
          (one) =>
            (one.size > 0 || block
              ? this.#render({ path, locals: one, body: block && body })
              : this.#renderPlain(path)) ?? '',
        ),
      )
      .join('');
  }

  /** A layout's menus and footers are most of every page, and are the same on each. */
  #renderPlain(path: string): string | undefined {
    const rendering = { path, locals: new Map() };
    if (!this.#renderings[0]?.body) return this.#render(rendering);
    const known = this.project.fixedParts.get(path);
    const reads = this.#pageReads;
    const earlier = this.unread.size;
    const part = known ?? { html: this.#render(rendering), unread: [...this.unread].slice(earlier) };
    for (const name of part.unread) this.unread.add(name);
    if (!known && reads === this.#pageReads) this.project.fixedParts.set(path, part);
    return part.html;
  }

  #render(rendering: Rendering): string | undefined {
    const { path, locals } = rendering;
    if (this.#renderings.filter((outer) => outer.path === path).length > 1) return '';
    const program = this.project.templates.program(path, [...locals.keys()]);
    if (!program) {
      this.unread.add(path);
      return undefined;
    }
    const { file, texts } = program;
    this.#texts.set(file, texts);
    this.#renderings.push(rendering);
    try {
      return this.#captured(() =>
        this.#interpreter.runAll(file.facts.steps, this.#interpreter.frameFor(file, this.#self)),
      );
    } finally {
      this.#renderings.pop();
    }
  }
}

function valueOf(answer: Value | string | undefined): Value | undefined {
  return typeof answer === 'string' ? plain(answer) : answer;
}
