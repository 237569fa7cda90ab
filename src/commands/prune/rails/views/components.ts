/** ViewComponents and Phlex views: classes that draw a part of a page. */
import type { Code } from '../../../../model/code.js';
import type { CodeFile } from '../../../../analysis/languages/contract/names.js';
import { walk } from '../../../../model/traverse.js';
import { declarationOf } from '../../ruby/declarations.js';
import { pluralize } from '../../ruby/inflection.js';
import type { Interpreter } from '../../ruby/interpreter.js';
import {
  type Closure,
  type Frame,
  type Instance,
  type Invocation,
  NIL,
  outlineOf,
  plain,
  term,
  type Value,
} from '../../ruby/values.js';
import { except } from './markup.js';
import { type Project, translated } from './project.js';
import type { View } from './view.js';

/** What a component needs of the renderer. */
export interface Output {
  view: View;
  captured(work: () => Value): string;
  write(html: string): Value;
  template(path: string, self: Instance): string | undefined;
}

interface Slot {
  isMany: boolean;
  /** The component, its name or the lambda that draws it. */
  maker?: Code;
  filled: Value[];
}

interface State {
  file: CodeFile;
  slots: Map<string, Slot>;
  content?: string;
}

const TAGS =
  /^(?:a|abbr|article|aside|b|blockquote|br|button|code|d[dlt]|details|dialog|div|em|fieldset|footer|form|h[1-6r]|header|i|img|input|label|legend|li|main|nav|[ou]l|option|p|pre|section|select|small|span|strong|summary|svg|table|t[dhr]|tbody|textarea|tfoot|thead|time)$/;
const UNKNOWN_OPTIONS: Value = { kind: 'hash', entries: new Map(), open: true };

function isPhlex(self: Instance): boolean {
  return self.name.startsWith('a ') && self.method('view_template') !== undefined;
}

export class Components {
  readonly #states = new Map<Instance, State>();

  constructor(
    private readonly project: Project,
    private readonly interpreter: Interpreter,
    private readonly output: Output,
  ) {}

  /** A Phlex view that is a whole page. */
  page(path: string): string | undefined {
    const file = this.project.sources.file(path);
    let name = '';
    for (const step of file?.facts.steps ?? []) walk(step, (code) => void (code.kind === 'type' && (name = code.name)));
    if (!file) return undefined;
    const frame = this.interpreter.frameFor(file);
    return this.render(this.#made(this.interpreter.constant(name, frame), [UNKNOWN_OPTIONS], frame), undefined, frame);
  }

  /** Undefined for what is no component of the project's own. */
  render(given: Value | undefined, block: Closure | undefined, frame: Frame): string | undefined {
    const isMany = given?.kind === 'term' && given.name === 'with_collection' && given.receiver;
    const self = isMany ? this.#made(isMany, [UNKNOWN_OPTIONS], frame) : given;
    const state = self?.kind === 'instance' ? this.#stateOf(self, frame.file) : undefined;
    if (self?.kind !== 'instance' || !state) return undefined;
    const { output, interpreter } = this;
    const run = (method: Closure): string => output.captured(() => interpreter.invoke(method, [], { self, block }));
    const phlex = self.method('view_template');
    if (phlex) return run(phlex);
    if (block) state.content = output.view.capture(block, [self]);
    const stem = state.file.path.replace(/\.rb$/, '');
    const path = [stem, stem.replace(/[^/]*$/, '$&/$&')].map((one) => this.project.templates.find(one)).find(Boolean);
    const method = self.method('call');
    const html = path ? output.template(path, self) : method && run(method);
    if (html === undefined) output.view.unread.set(state.file.path, 'template');
    return (
      html ??
      [
        state.content ?? '',
        ...[...state.slots.values()].flatMap(({ filled }) => filled.map((one) => output.view.markup.content(one))),
      ].join('')
    );
  }

  /** The calls that mean the same in every component, whatever its base class makes of them. */
  override(call: Invocation, { self, block }: Frame): Value | undefined {
    const state = call.receiver ? undefined : this.#states.get(self);
    if (state && call.name === 't') return translated(call, state.file.path, this.project);
    if (!state || call.name !== '@yield' || !block || !isPhlex(self)) return undefined;
    return this.output.write(this.output.view.capture(block, call.args.length > 0 ? call.args : [self]));
  }

  /** A call on a component that its own code does not answer. */
  call(call: Invocation, self: Instance): Value | undefined {
    const { name, args, block } = call;
    const { view, write } = this.output;
    if (isPhlex(self) && /^(?:plain|raw|unsafe_raw)$/.test(name)) return write(view.markup.content(args[0]));
    if (isPhlex(self) && TAGS.test(name)) {
      const attributes = args[0]?.kind === 'hash' ? except(args[0].entries) : {};
      return write(view.markup.element(name, attributes, block ? view.capture(block, [self]) : ''));
    }
    const state = this.#stateOf(self, this.interpreter.site?.[1]);
    if (!state) return undefined;
    if (name === 'content') return plain(state.content ?? null);
    if (name === 'with_content') state.content = view.markup.content(args[0]);
    const key = name.replace(/^with_|\?$/g, '');
    const slot = state.slots.get(key) ?? state.slots.get(pluralize(key));
    if (!slot) return name === 'with_content' ? self : undefined;
    if (name.endsWith('?')) return plain(slot.filled.length > 0);
    if (name === key && !block && args.length === 0)
      return slot.isMany ? { kind: 'list', items: slot.filled } : (slot.filled[0] ?? NIL);
    slot.filled.push(plain(this.#filling(slot, call, this.interpreter.frameFor(state.file, self))));
    return NIL;
  }

  /** In Phlex, a helper writes its HTML where it is called. */
  placed(value: Value, { self }: Frame): Value {
    const isHtml = value.kind === 'plain' && /^\s*</.test(outlineOf(value));
    return isHtml && isPhlex(self) ? this.output.write(outlineOf(value)) : value;
  }

  #filling({ maker }: Slot, { args, block }: Invocation, frame: Frame): string {
    const { interpreter, output } = this;
    const written = maker && interpreter.evaluate(maker, frame);
    const type = written?.kind === 'plain' ? interpreter.constant(outlineOf(written), frame) : written;
    const made =
      type?.kind === 'closure' ? interpreter.invoke(type, args, { block }) : type && this.#made(type, args, frame);
    if (made?.kind === 'term' && made.name === 'new')
      output.view.unread.set(`a slot of ${frame.file.path}`, 'template');
    const drawn = made?.kind === 'plain' ? outlineOf(made) : this.render(made, block, frame);
    return drawn ?? (block ? output.view.capture(block, [term('slot')]) : '');
  }

  #made(type: Value, args: Value[], frame: Frame): Value {
    return this.interpreter.call({ receiver: type, name: 'new', args }, frame);
  }

  #stateOf(self: Instance, from: CodeFile | undefined): State | undefined {
    if (this.#states.has(self) || !from || !self.name.startsWith('a ')) return this.#states.get(self);
    const [part] = declarationOf(self.name.slice(2), from, this.project.sources, this.project.isViewCode)?.parts ?? [];
    if (part?.code.kind !== 'type') return undefined;
    const slots = new Map<string, Slot>();
    for (const step of part.code.steps) {
      const link = step.kind === 'chain' ? step.links[0] : undefined;
      const [name, maker] = link?.args ?? [];
      if (name?.kind === 'literal' && link?.name.startsWith('renders_'))
        slots.set(String(name.value), { isMany: link.name === 'renders_many', maker, filled: [] });
    }
    this.#states.set(self, { file: part.scope.file, slots });
    return this.#states.get(self);
  }
}
