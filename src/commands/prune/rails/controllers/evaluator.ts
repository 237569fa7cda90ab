/** The values of a controller's expressions: texts, URLs and options. Control flow is not its job. */
import type { CodeFile, Repository } from '../../../../analysis/languages/contract/names.js';
import type { Code, Link } from '../../../../model/code.js';
import { contains } from '../../../../model/traverse.js';
import { argumentsOf } from '../../ruby/arguments.js';
import { Leaving } from '../../ruby/flow.js';
import type { Host } from '../../ruby/host.js';
import { Interpreter } from '../../ruby/interpreter.js';
import {
  type Frame,
  type Instance,
  type Invocation,
  joined,
  optionsOf,
  plain,
  term,
  textOf,
  truthOf,
  type Value,
} from '../../ruby/values.js';
import { wordsOf } from '../routes/words.js';
import type { Lineage } from './classes.js';
import type { translator } from './locales.js';

export type Variables = ReadonlyMap<string, Value>;

/** An action, with what it takes to read it. */
export interface Subject {
  controller: string;
  action: string;
  lineage: Lineage;
  translate: ReturnType<typeof translator>;
}

function hasFlow(code: Code): boolean {
  return code.kind === 'block' || code.kind === 'attempt' || code.kind === 'exit' || code.kind === 'assignment';
}

export class Evaluator implements Host {
  readonly #interpreter: Interpreter;
  readonly #constants = new Map<string, Value>();

  constructor(
    repository: Repository,
    private readonly subject: Subject,
  ) {
    this.#interpreter = new Interpreter(repository, this);
    for (const [name, { value }] of subject.lineage.constants)
      if (value.kind === 'literal') this.#constants.set(name, plain(value.value));
  }

  /** `variables` holds locals and, with their `@`, instance variables. */
  value(code: Code, file: CodeFile, variables: Variables = new Map()): Value {
    try {
      return this.#interpreter.evaluate(code, this.#frame(file, variables));
    } catch (error) {
      if (error instanceof Leaving) return term('@unread');
      throw error;
    }
  }

  invocation({ name, args = [] }: Link, file: CodeFile, variables: Variables = new Map()): Invocation {
    try {
      return { name, ...argumentsOf(this.#interpreter, args, this.#frame(file, variables)) };
    } catch (error) {
      if (error instanceof Leaving) return { name, args: [term('@unread')] };
      throw error;
    }
  }

  /** What holds for every request to the action: `action_name == 'show'`, `devise_controller?`. */
  truth(code: Code, file: CodeFile): boolean | undefined {
    return truthOf(this.value(code, file));
  }

  opens(): boolean {
    return false;
  }

  call(call: Invocation): Value | undefined {
    const { controller, action, lineage } = this.subject;
    const { receiver, name, args } = call;
    const on = receiver?.kind === 'term' ? receiver.name : undefined;
    if (/^(?:t|translate)!?$/.test(name) && (!receiver || on === 'I18n' || on === 'helpers'))
      return this.#translated(call);
    if (name === '[]' && on === 'params' && textOf(args[0]) === 'action') return plain(action);
    if (name === '[]' && on === 'params' && textOf(args[0]) === 'controller') return plain(controller);
    if (receiver) return undefined;
    if (name === 'action_name') return plain(action);
    if (name === 'controller_path') return plain(controller);
    if (name === 'controller_name') return plain(controller.replace(/^.*\//, ''));
    if (name === 'devise_controller?') return plain(lineage.classes.some((path) => path.startsWith('devise')));
    return name === '_' ? args[0] : undefined;
  }

  #translated(call: Invocation): Value | undefined {
    const { controller, action, translate } = this.subject;
    const [key, second] = call.args.map(textOf);
    const values = optionsOf(call);
    if (key === undefined) return undefined;
    const base = controller.replaceAll('/', '.');
    const scope = wordsOf(values.get('scope'));
    const keys = key.startsWith('.') ? [`${base}.${action}${key}`, `${base}${key}`] : [[...scope, key].join('.')];
    const found = keys.map((full) => translate(full, values)).find(Boolean);
    // With the i18nliner gem, the English text stands in the call.
    const inline = second ?? (/\s/.test(key) ? key : textOf(values.get('default')));
    const parts = inline
      ?.split(/%\{(\w+)\}/)
      .map((part, index) => (index % 2 ? (values.get(part) ?? term(part)) : plain(part)));
    return found ?? (parts && joined(parts));
  }

  /** Only methods that run straight through are followed; the value of any other depends on the request. */
  #frame(file: CodeFile, variables: Variables): Frame {
    const { lineage, controller } = this.subject;
    const owner: Instance = {
      kind: 'instance',
      name: controller,
      fields: new Map(variables),
      method: (name) => {
        const found = lineage.method(name);
        if (!found || name === 't' || contains(found.routine, hasFlow)) return undefined;
        return { kind: 'closure', routine: found.routine, frame: this.#interpreter.frameFor(found.file, owner) };
      },
    };
    return { file, self: owner, locals: new Map(variables), outer: { file, self: owner, locals: this.#constants } };
  }
}
