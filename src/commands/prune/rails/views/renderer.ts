/** Runs a page's templates and helpers on unknown data, and keeps the HTML that they write. */
import type { CodeFile } from '../../../../analysis/languages/contract/names.js';
import type { Host } from '../../ruby/host.js';
import { pluralize } from '../../ruby/inflection.js';
import { Interpreter } from '../../ruby/interpreter.js';
import {
  callsOf,
  type Closure,
  type Frame,
  HOLE,
  type Instance,
  type Invocation,
  NIL,
  plain,
  term,
  textOf,
  type Value,
} from '../../ruby/values.js';
import { Components } from './components.js';
import { OUTPUT, WRITE, YIELD } from './erb.js';
import { bareField } from './fields.js';
import { FORM_HELPERS, modelOf } from './forms.js';
import type { Markup } from './markup.js';
import { inclusionOf, isForDevelopers, pathsOf } from './partials.js';
import { type Part, type Project, translated } from './project.js';
import { standIn } from './stand-ins.js';
import { contentOf, TAG_HELPERS, tagNamed } from './tag-helpers.js';
import type { View } from './view.js';

interface Rendering {
  path: string;
  locals: Map<string, Value>;
  /** What a bare `yield` gives. */
  body?: (args: Value[]) => string;
  /** The component that it belongs to. */
  self?: Instance;
}

const HELPERS = new Map(Object.entries({ ...TAG_HELPERS, ...FORM_HELPERS }));
/** Rails's helpers that write no controls and no words of their own. */
const PLAIN_HELPERS =
  /^(?:@.*|\*|l|localize|number_\w+|pluralize|truncate|\w+_in_words\w*|humanized_money\w*|dom_(?:id|class)|cache\w*|cycle|succeed|precede|surround|to_sentence|t|translate|\w*(?:icon|svg|image|avatar|meta_tag|time_tag|local_time|discovery)\w*|format|sprintf|strip_tags|highlight|options_\w+|url_for|\w+_(?:path|url)|(?:javascript|stylesheet|favicon|csrf|csp|vite)_\w+|turbo_stream_from)$/;
/** These hand a part of the page to a script. */
const MOUNTS = /^(?:js_bundle|(?:react|vue|svelte)_component\w*|javascript_pack_tag)$/;

export class Renderer implements Host, View {
  readonly markup: Markup;
  readonly unread = new Map<string, Part>();
  isScripted = false;

  readonly #interpreter: Interpreter;
  readonly #self: Instance;
  readonly #components: Components;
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
    assigned: ReadonlyMap<string, Value> | undefined,
    urlHelpers: Project['helpers'],
  ) {
    this.markup = project.markup;
    this.#interpreter = new Interpreter(project.sources, this);
    this.#self = {
      kind: 'instance',
      name: 'view',
      fields: new Map(assigned),
      method: (name) => this.#methodAmong(project.helpers, name) ?? this.#methodAmong(urlHelpers, name),
    };
    this.#components = new Components(project, this.#interpreter, {
      view: this,
      captured: (work) => this.#captured(work),
      write: (html) => this.#write(html),
      template: (path, self) => this.#render({ path, locals: new Map(), self }),
    });
  }

  /** The page goes into its first layout; any others stand beside it. */
  page(path: string, layouts: readonly string[]): string | undefined {
    const body = path.endsWith('.rb') ? this.#components.page(path) : this.#render({ path, locals: new Map() });
    if (body === undefined) return undefined;
    let isPlaced = false;
    const place = (): string => {
      const text = isPlaced ? '' : body;
      isPlaced = true;
      return text;
    };
    const around = layouts.map((layout) => this.#render({ path: layout, locals: new Map(), body: place }) ?? '');
    if (this.#interpreter.cutShort) this.unread.set(`the rest of ${path}`, 'template');
    return `<whole-page>${around.join('')}${place()}</whole-page>`;
  }

  opens(path: string): boolean {
    return this.project.isViewCode(path);
  }

  override(call: Invocation, frame: Frame): Value | undefined {
    const { receiver, name, args } = call;
    const { file, self } = frame;
    const object = this.#objects.get(receiver ?? self);
    const answer = object && valueOf(object({ ...call, receiver: receiver ?? self }));
    if (answer) return this.#components.placed(answer, frame);
    if (MOUNTS.test(name) && !this.#renderings[0]?.body) this.isScripted = true;
    const own = this.#components.override(call, frame);
    if (own) return own;
    if (name === WRITE) return this.#write(this.#texts.get(file)?.[Number(textOf(args[0]))] ?? '');
    if (receiver?.kind === 'term' && receiver.name === OUTPUT) return this.#show(args[0] ?? NIL);
    if (name === 'block_given?' && this.#texts.has(file)) return plain(this.#renderings.at(-1)?.body !== undefined);
    // A hash does not remember that an entry was set on some paths only, and these decide where a control leads.
    const key = name === '[]=' && this.#interpreter.assumptions.length > 0 ? textOf(args[0]) : undefined;
    if (receiver?.kind !== 'hash' || !key || !/^(?:(?:turbo_)?method|url|href)$/.test(key)) return undefined;
    receiver.entries.set(key, term('@either', undefined, [args[1] ?? NIL, receiver.entries.get(key) ?? NIL]));
    return args[1];
  }

  call(call: Invocation, frame: Frame): Value | undefined {
    const { receiver, name, block } = call;
    if (!receiver && /^(?:helpers|view_context)$/.test(name)) return this.#self;
    if (!receiver && frame.self !== this.#self) {
      const own = this.#components.call(call, frame.self);
      return own ?? this.#components.placed(this.#interpreter.call(call, { ...frame, self: this.#self }), frame);
    }
    if (!receiver || receiver === this.#self) return valueOf(this.#helper(call, frame));
    if (receiver.kind === 'instance') return this.#components.call(call, receiver);
    if (name === 'new_record?' || name === 'persisted?') return this.#isInStage(receiver, name === 'new_record?');
    if (receiver.kind === 'term' && receiver.name === 'turbo_stream') return plain(this.#streamed(call, frame));
    const item = block && this.#itemOf(receiver);
    if (block && /^(?:map|collect|flat_map)$/.test(name))
      return term('map', receiver, [plain(this.capture(block, item ? [item] : []))]);
    if (block && item && /^each(?:_with_index)?$/.test(name)) {
      this.#interpreter.invoke(block, name === 'each' ? [item] : [item, term('index')]);
      return receiver;
    }
    const isModule = receiver.kind === 'term' && /^(?:(?:::)?I18n|ERB::Util)$/.test(receiver.name);
    return isModule ? valueOf(this.#helper(call, frame)) : undefined;
  }

  object(answer: (call: Invocation) => Value | string | undefined): Value {
    const made: Instance = {
      kind: 'instance',
      name: 'builder',
      fields: new Map([['@template', this.#self]]),
      method: () => undefined,
    };
    this.#objects.set(made, answer);
    return made;
  }

  capture(block: Closure, args: Value[] = []): string {
    return this.#captured(() => this.#interpreter.invoke(block, args));
  }

  custom({ receiver, name, args, block }: Invocation): Value | undefined {
    const method = this.#methodAmong(this.project.builderMethods, name);
    if (!method || receiver?.kind !== 'instance') return undefined;
    return this.#interpreter.invoke(method, args, { self: receiver, block });
  }

  translate(key: string): string | undefined {
    const found = this.project.translate(key);
    return found?.kind === 'plain' || found?.kind === 'template' ? this.markup.text(found) : undefined;
  }

  /** The list or hash that a `map` of unknown records makes of each, as for the rows of a table. */
  #itemOf(mapped: Value): Value | undefined {
    if (mapped.kind !== 'term') return undefined;
    if (mapped.name === 'compact' && mapped.receiver) return this.#itemOf(mapped.receiver);
    const item = mapped.name === 'map' ? this.markup.value(textOf(mapped.args[0]) ?? '') : undefined;
    return item?.kind === 'list' || item?.kind === 'hash' ? item : undefined;
  }

  /** The page's own record is new on `new`, and stored on `edit` and `show`. */
  #isInStage(record: Value, asksNew: boolean): Value | undefined {
    this.#pageReads += 1;
    const [controller = '', method = ''] = this.action.split('#');
    const isOwn = controller
      .split('/')
      .slice(-2)
      .includes(pluralize(modelOf(record)));
    const isParent = controller.endsWith('s') && !`/${controller}`.endsWith(`/${pluralize(modelOf(record))}`);
    return isOwn && !isParent && /^(?:new|edit|show)$/.test(method) ? plain(asksNew === (method === 'new')) : undefined;
  }

  #methodAmong(methods: Project['helpers'], name: string): Closure | undefined {
    const found = methods.get(name);
    return found && { kind: 'closure', routine: found.routine, frame: this.#interpreter.frameFor(found.file) };
  }

  /** What `turbo_stream.replace` and its like put into the page. */
  #streamed(call: Invocation, frame: Frame): string {
    const [target, content = target] = call.args;
    if (call.block || !content || content.kind === 'plain')
      return contentOf(call, content === target ? '' : content, this);
    return this.#include({ name: 'render', args: [content] }, frame);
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
      if (receiver ? this.#objects.has(receiver) && !/error|hint/.test(name) : !PLAIN_HELPERS.test(name)) {
        this.unread.set(name, 'helper');
        this.#write(standIn(name, value, this));
      }
    }
    return this.#write(this.markup.content(value));
  }

  #helper(call: Invocation, frame: Frame): Value | string | undefined {
    const { name, args } = call;
    const key = textOf(args[0]);
    const current = this.#renderings.at(-1);
    if (/^(?:__yield|content_for|provide)$|form_(?:for|with)$/.test(name)) this.#pageReads += 1;
    switch (name) {
      case 'render':
        return this.#include(call, frame);
      case 'concat':
      case 'safe_concat':
        return this.#show(args[0] ?? NIL);
      case 'local_assigns':
        return { kind: 'hash', entries: current?.locals ?? new Map(), open: this.#renderings.length === 1 };
      case 'l':
        // Redmine and its kin translate with it; Rails's own takes a date.
        return key ? translated(call, '', this.project) : undefined;
      case '_':
      case 't':
      case 'translate':
        return translated(call, this.#texts.has(frame.file) ? frame.file.path : (current?.path ?? ''), this.project);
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

  #include(call: Invocation, frame: Frame): string {
    const { block } = call;
    const component = this.#components.render(call.args[0], block, frame);
    if (component !== undefined) return component;
    const { name, candidates, locals } = inclusionOf(call, this.folders);
    const paths = pathsOf(candidates, this.project.templates);
    if (!paths) {
      // A flash is read where the controller sets it.
      const isFlash = callsOf(call.args[0])[0]?.name === 'flash';
      if (!isFlash && !this.#interpreter.assumptions.some(isForDevelopers))
        this.unread.set(name.replaceAll(HOLE, '*'), 'template');
      const made = callsOf(call.args[0]).find((one) => one.name === 'new');
      const args = made?.args ?? locals.slice(0, 1).map((entries): Value => ({ kind: 'hash', entries }));
      return standIn(name, { name, args }, this, block && this.capture(block));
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
    for (const [name, kind] of part.unread) this.unread.set(name, kind);
    if (!known && reads === this.#pageReads) this.project.fixedParts.set(path, part);
    return part.html;
  }

  #render(rendering: Rendering): string | undefined {
    const { path, locals } = rendering;
    if (this.#renderings.filter((outer) => outer.path === path).length > 1) return '';
    const program = this.project.templates.program(path, [...locals.keys()]);
    if (!program) {
      this.unread.set(path, 'template');
      return undefined;
    }
    const { file, texts } = program;
    this.#texts.set(file, texts);
    this.#renderings.push(rendering);
    try {
      return this.#captured(() =>
        this.#interpreter.runAll(file.facts.steps, this.#interpreter.frameFor(file, rendering.self ?? this.#self)),
      );
    } finally {
      this.#renderings.pop();
    }
  }
}

function valueOf(answer: Value | string | undefined): Value | undefined {
  return typeof answer === 'string' ? plain(answer) : answer;
}
