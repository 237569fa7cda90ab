/** The records that a test has made and the input that it has given, by which its values are spelled. */
import { callsOf, optionsOf, positionalOf, type Term, textOf, truthOf, type Value } from '../../ruby/values.js';
import { STUB } from '../specs/events.js';
import { ANONYMOUS, UNKNOWN, type Wording } from './story.js';

/** Attributes whose value picks a behaviour, and is no mere label. */
const DECISIVE =
  /(?:^|_)(?:state|status|role|type|kind|level|plan|visibility|locale|source|at|on|date|count|quantity)$/;
/** Attributes that only name a record. In any other, a lone word such as `pdf` may pick a behaviour. */
const NAMING = /name|title|description|body|text|content|comment|note|subject|summary|login|handle|slug|password|token/;
const CLOCK = /^(?:travel|(?:un)?freeze_time|Timecop)/;
/** With this many like records, their number may be the point, as in paging. */
const MANY = 5;
const UNUSUAL = /[<>&"\\]|[^ -~]|^\s*$|.{120}/;
const PASSES_ON = /^(?:to_s|to_param|to_i|strip|html_safe|first|last|take|find|find_by!?|where|all|unscoped)$/;
const ESCAPES = /^(?:escapeHTML|escape_html|html_escape|escape|h)$/;

export function isRecord(value: Value | undefined): value is Term & { name: 'create' | 'build' } {
  return value?.kind === 'term' && !value.receiver && /^(?:create|build)$/.test(value.name);
}

export function recordUnder(value: Value | undefined): Term | undefined {
  const [first] = callsOf(value);
  return isRecord(first) ? first : undefined;
}

export class Cast {
  readonly records: Term[] = [];
  readonly #changes: Term[] = [];
  /** Stubs, and set-up that could not be followed. */
  readonly conditions: string[] = [];
  /** The field that each text was typed into. */
  readonly typed = new Map<string, string>();
  actor: Value | undefined;

  change(call: Term): void {
    this.#changes.push(call);
    if (!CLOCK.test(callsOf(call)[0]!.name)) return;
    for (const record of this.records) this.conditions.push(`${textOf(record.args[0])} from before the clock moves`);
  }

  /** The role of the user: its factory, its traits, and what was done to it. */
  role(): string {
    if (!this.actor || truthOf(this.actor) === false) return ANONYMOUS;
    const user =
      callsOf(this.actor).findLast(({ name }) => !/^(?:id|email\w*|login|username)$/.test(name)) ?? this.actor;
    if (!isRecord(user)) return this.#exactly(user).replace(/^@/, '');
    return [this.#label(user, true), ...this.#doneTo(user)].join(' ');
  }

  /** The user and the records that it belongs to are its role, and no part of this. */
  state(): Set<string> {
    const own = this.#actorRecords();
    const records = this.records.filter((record) => !own.includes(record) || this.#features(record).length > 0);
    // The order of the values that one thing is set to matters.
    const settings = new Map<string, string[]>();
    const changes = this.#changes.flatMap((change) => {
      if (this.actor && change.receiver === this.actor) return [];
      const [name, value] = this.#settingOf(change);
      if (value === undefined) return [name];
      settings.set(name, [...(settings.get(name) ?? []), value]);
      return [];
    });
    const labels = records.filter((record) => record !== this.actor).map((record) => this.#label(record));
    const counts = new Map<string, number>();
    for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
    return new Set([
      ...labels,
      ...[...counts].flatMap(([label, count]) => (count >= MANY ? [`${count} of ${label}`] : [])),
      ...changes,
      ...[...settings].map(([name, values]) => `${name} set to ${values.join(', then ')}`),
      ...this.conditions,
    ]);
  }

  /** The attribute of an earlier record that has this text. */
  holderOf(text: string): string | undefined {
    for (const record of text.trim().length > 1 ? this.records : []) {
      for (const [key, value] of optionsOf(record)) {
        if (value.kind === 'plain' && value.value === text) return `${this.#label(record)}.${key}`;
      }
    }
    return undefined;
  }

  /** The records and ids that a URL is made from. With `apart`, like records are told apart by their order. */
  subjectsOf(url: Value, apart = false): string[] {
    const record = recordUnder(url);
    if (record) {
      const label = record === this.actor ? 'the user' : this.#label(record);
      const peers = this.records.filter((one) => this.#label(one) === label);
      if (peers.length < 2) return [label];
      return [[label, ...(apart ? [peers.indexOf(record) + 1] : this.#doneTo(record))].join(' ')];
    }
    const all = (values: readonly Value[]): string[] => values.flatMap((one) => this.subjectsOf(one, apart));
    if (url.kind === 'plain') return String(url.value).match(/(?<=^|\/)-?\d+(?=$|[/?.])/g) ?? [];
    if (url.kind === 'template') return all(url.parts);
    if (url.kind === 'list') return all(url.items);
    if (url.kind === 'hash')
      return all([...url.entries].flatMap(([key, one]) => (/(?:^|_)id$/.test(key) ? [one] : [])));
    if (url.kind !== 'term' || !/_(?:path|url)$/.test(url.name)) return [this.spell(url)];
    return url.args.flatMap((one) => (one.kind === 'plain' ? [String(one.value)] : this.subjectsOf(one, apart)));
  }

  recordWith(text: string | undefined): Term | undefined {
    return this.records.find((record) =>
      [...optionsOf(record).values()].some((value) => text && textOf(value) === text),
    );
  }

  word(value: Value): Wording {
    const parts = value.kind === 'template' || value.kind === 'pattern' ? value.parts : [value];
    const words = parts.map((part) => this.#wordPart(part));
    const [literal, symbolic] = (['literal', 'symbolic'] as const).map((key) =>
      words.map((word) => word[key]).join(''),
    );
    if (value.kind !== 'pattern') return { literal: literal!, symbolic: symbolic! };
    const isPattern = /(?<!\\)[*+?|()[\]{}^$]|\\[a-z]/i.test(
      words.map((word) => word.literal.replaceAll(/‹.*?›/g, '')).join(''),
    );
    const unescaped = (text: string): string => (isPattern ? text : text.replaceAll(/\\(\W)/g, '$1'));
    return { literal: unescaped(literal!), symbolic: unescaped(symbolic!), isPattern, ignoresCase: value.ignoresCase };
  }

  spell(value: Value | undefined, depth = 0, isExact = false): string {
    if (!value || depth > 8) return UNKNOWN;
    const all = (values: Iterable<Value>): string =>
      [...values].map((one) => this.spell(one, depth + 1, isExact)).join(', ');
    switch (value.kind) {
      case 'plain':
        return String(value.value ?? 'nil');
      case 'template':
      case 'pattern':
        return value.parts.map((part) => this.spell(part, depth + 1, isExact)).join('');
      case 'list':
        return `[${all(value.items)}]`;
      case 'hash':
        return [...value.entries]
          .filter(([key]) => !/^(?:@|wait$)/.test(key))
          .map(([key, one]) => `${key}: ${this.spell(one, depth + 1, isExact)}`)
          .concat(value.open ? [UNKNOWN] : [])
          .join(', ');
      case 'term':
        return this.#spellTerm(value, isRecord(value) ? '' : all(value.args), depth, isExact);
      default:
        return UNKNOWN;
    }
  }

  #spellTerm(value: Term, args: string, depth: number, isExact: boolean): string {
    const { receiver, name } = value;
    if (isRecord(value))
      return depth > 2 && !isExact ? (textOf(value.args[0]) ?? UNKNOWN) : this.#label(value, false, depth);
    if (/^@(?:either|other|unread|block)/.test(name) || value.block) return UNKNOWN;
    if (ESCAPES.test(name) && args) return args;
    const owner = receiver && this.spell(receiver, depth + 1, isExact);
    if (owner && !isExact && PASSES_ON.test(name) && (!args || /^(?:find|where)/.test(name))) {
      return owner.replace(/^[A-Z]\w*$/, (model) => model.replaceAll(/(?<=.)(?=[A-Z])/g, '_').toLowerCase());
    }
    const own = name === '[]' ? args : args ? `${name}(${args})` : name;
    return owner ? `${owner}.${own}` : own;
  }

  #wordPart(part: Value): Wording {
    const text = part.kind === 'plain' ? String(part.value ?? 'nil') : undefined;
    if (text !== undefined) {
      const source = this.typed.get(text) ?? this.holderOf(text);
      return { literal: text, symbolic: source ? `‹${source}›` : this.#withSources(text) };
    }
    const spelled = this.spell(part);
    const symbolic = spelled.includes(UNKNOWN) ? UNKNOWN : `‹${this.typed.get(spelled) ?? spelled}›`;
    const given = part.kind === 'term' && isRecord(part.receiver) && textOf(optionsOf(part.receiver).get(part.name));
    return { literal: given || symbolic, symbolic };
  }

  /** "Abc updated" is a message about whatever was typed. */
  #withSources(text: string): string {
    const given = this.records.flatMap((record) => [...optionsOf(record).values()].map(textOf));
    const known = [...this.typed.keys(), ...given].find(
      (one) => one && one.length > 2 && (text.startsWith(`${one} `) || text.includes(` ${one}`)),
    );
    return known ? text.replace(known, () => `‹${this.typed.get(known) ?? this.holderOf(known) ?? known}›`) : text;
  }

  #actorRecords(): Term[] {
    const user = recordUnder(this.actor);
    return user
      ? [
          user,
          ...[...optionsOf(user).values()].flatMap((one) => (one.kind === 'list' ? one.items : [one])).filter(isRecord),
        ]
      : [];
  }

  /** `Book.first` and `Book.last` are both a book where a test looks at one, but not where it sets one up. */
  #exactly(value: Value | undefined): string {
    return this.spell(value, 0, true);
  }

  #doneTo(record: Term): string[] {
    return this.#changes
      .filter(({ receiver }) => receiver === record)
      .map((call) => this.#exactly({ ...call, receiver: undefined }));
  }

  /** What a change sets and its value, or the whole change. */
  #settingOf(change: Term): [name: string, value?: string] {
    const { receiver, name, args } = change;
    const root = callsOf(change)[0]!;
    const own = (): string => this.#exactly({ ...change, receiver: undefined });
    if (CLOCK.test(root.name)) return ['the clock', own()];
    if (name === 'host!' || name === 'host=') return ['the host', this.#exactly(args[0])];
    if (root.name === STUB) return [root.args.map((one) => this.#exactly(one)).join('.'), own()];
    if (root.name === 'stub_request' && receiver) return [this.#exactly(root), own()];
    if (/^(?:en|dis)able/.test(name))
      return [this.#exactly({ ...change, name: name.replace(/^(?:en|dis)able_?/, '') || '[]' }), name];
    if (!name.endsWith('=') && name !== 'stub_const') return [this.#exactly(change)];
    return [
      this.#exactly({ ...change, name: name.replace(/=$/, ''), args: args.slice(0, -1) }),
      this.#exactly(args.at(-1)),
    ];
  }

  #label(record: Term, isActor = false, depth = 0): string {
    const features = this.#features(record, isActor, depth);
    return `${textOf(record.args[0]) ?? UNKNOWN}${features.length > 0 ? `[${features.join(', ')}]` : ''}`;
  }

  /** What sets a record apart from any other of its factory. Names and titles do not. */
  #features(record: Term, isActor = false, depth = 0): string[] {
    const own = isActor ? [] : this.#actorRecords();
    const last = record.args.at(-1);
    const traits = positionalOf(record)
      .slice(1)
      .map((trait) => textOf(trait) ?? UNKNOWN);
    const attributes = [...optionsOf(record)].flatMap(([key, value]) => {
      const other = recordUnder(value);
      if (other) {
        if (other === this.actor && !isActor) return [`${key}: the user`];
        const isRival = !own.includes(other) && own.some((one) => textOf(one.args[0]) === textOf(other.args[0]));
        return isRival ? [`${key}: another`] : [];
      }
      const isLabel =
        value.kind === 'plain' &&
        typeof value.value === 'string' &&
        !UNUSUAL.test(value.value) &&
        (NAMING.test(key) || !/^[a-z_]+$/.test(value.value));
      const isFiller =
        isLabel || value.kind === 'template' || /^(?:Faker|[A-Z_]+$)/.test(callsOf(value)[0]?.name ?? '');
      const isOwners = value.kind === 'list' && value.items.length > 0 && value.items.every(isRecord);
      return (isFiller && !DECISIVE.test(key)) || isOwners || key === '@owner'
        ? []
        : [`${key}: ${this.spell(value, depth + 3)}`];
    });
    return [...traits, ...attributes, ...(last?.kind === 'hash' && last.open ? [UNKNOWN] : [])].toSorted();
  }
}
