/** Finds a controller's class, its concerns and its base classes, where Rails' autoloader would. */
import type { CodeFile } from '../../../../analysis/languages/contract/names.js';
import type { Sources } from '../../../../analysis/link/sources.js';
import type { Code, Link, Routine, TypeDefinition } from '../../../../model/code.js';
import { callbackOf } from '../../../../model/traverse.js';
import { pathOfConstant } from '../routes/words.js';

const AUTOLOADED = /(?:^|\/)(?:app\/(?:controllers\/concerns|controllers|helpers|lib)|lib)\/(.+)\.rb$/;

export interface Method {
  routine: Routine;
  file: CodeFile;
}

/** A call in the body of a class, such as `before_action`. */
export interface Macro {
  call: Link;
  file: CodeFile;
  /** The call of the project's own that makes this one. */
  outer?: Macro;
}

export class Lineage {
  /** The definitions of each name, in the order that `super` goes through them. */
  readonly methods = new Map<string, Method[]>();
  /** In the order that Ruby runs them, so those of base classes first. */
  readonly macros: Macro[] = [];
  /** Methods of the class itself, which may declare filters. */
  readonly declarers = new Map<string, Method>();
  readonly constants = new Map<string, { value: Code; file: CodeFile }>();
  /** As paths, the controller's own first: `admin/vendors`, `admin`, `application`. The last may be a gem's. */
  readonly classes: string[] = [];

  /** Whether a piece of code can respond, once that was worked out. The actions of a controller share their filters. */
  readonly responding = new WeakMap<Code, boolean>();
  readonly reach = new WeakMap<Routine, Set<string>>();

  method(name: string): Method | undefined {
    return this.methods.get(name)?.[0];
  }

  inherited(current: Routine): Method | undefined {
    const all = this.methods.get(current.name ?? '') ?? [];
    return all[all.findIndex(({ routine }) => routine === current) + 1];
  }
}

interface Found {
  key: string;
  type: TypeDefinition;
  file: CodeFile;
}

function typeIn(steps: readonly Code[], key: string, prefix = ''): TypeDefinition | undefined {
  for (const step of steps) {
    if (step.kind !== 'type') continue;
    const own = `${prefix}${pathOfConstant(step.name)}`;
    // An acronym such as `OAuth` is underscored by the application's own rules.
    const found = own.replaceAll('_', '') === key.replaceAll('_', '') ? step : typeIn(step.steps, key, `${own}/`);
    if (found) return found;
  }
  return undefined;
}

function constantOf(code: Code | undefined): string | undefined {
  const name = code?.kind === 'chain' ? code.links[0]?.name : undefined;
  return name && /^[A-Z]/.test(name) ? pathOfConstant(name) : undefined;
}

/** The calls in a declarer's body. Each is taken to get the options that the declarer was given. */
function macrosOf({ routine, file }: Method, call: Link, from: CodeFile): Macro[] {
  return (routine.steps ?? []).flatMap((step) => {
    const [inner, next] = step.kind === 'chain' ? step.links : [];
    return inner?.args && !next ? [{ call: inner, file, outer: { call, file: from } }] : [];
  });
}

export class Classes {
  readonly #paths = new Map<string, string>();

  constructor(
    private readonly sources: Sources,
    folder: string,
  ) {
    for (const path of sources.layout.files) {
      const key = path.startsWith(folder) ? AUTOLOADED.exec(path)?.[1]?.replaceAll('_', '') : undefined;
      if (key && (!this.#paths.has(key) || path.startsWith(`${folder}app/controllers/`))) this.#paths.set(key, path);
    }
  }

  lineageOf(controller: string): Lineage {
    const lineage = new Lineage();
    this.#addClass(lineage, `${controller}_controller`, this.#open(`${controller}_controller`), new Set());
    return lineage;
  }

  #open(key: string): Found | undefined {
    const path = this.#paths.get(key.replaceAll('_', ''));
    const file = path ? this.sources.file(path) : undefined;
    const type = file?.facts.syntaxErrors.length === 0 ? typeIn(file.facts.steps, key) : undefined;
    return file && type && { key, type, file };
  }

  /** Looks in the modules around `from`, innermost first. `class A::B` opens none. */
  #lookUp(name: string, from: Found, written: Code): Found | undefined {
    const isAbsolute = from.file.text.startsWith('::', written.start);
    const around = isAbsolute ? [] : from.key.split('/').slice(0, -from.type.name.split('::').length);
    for (let depth = around.length; depth >= 0; depth -= 1) {
      const key = [...around.slice(0, depth), name].join('/');
      const found = key === from.key ? undefined : this.#open(key);
      if (found) return found;
    }
    return undefined;
  }

  #addClass(lineage: Lineage, key: string, found: Found | undefined, seen: Set<string>): void {
    if (seen.has(key)) return;
    seen.add(key);
    lineage.classes.push(key.replace(/_controller$/, ''));
    if (!found && key.startsWith('devise')) {
      this.#addClass(lineage, 'application_controller', this.#open('application_controller'), seen);
    }
    if (!found) return;
    const written = found.type.modifiers.includes('subclass') ? found.type.bases.at(-1) : undefined;
    const name = constantOf(written);
    const base = name && written ? this.#lookUp(name, found, written) : undefined;
    if (name) this.#addClass(lineage, base?.key ?? name, base, seen);
    this.#addBody(lineage, found.type.steps, found, seen);
  }

  #addBody(lineage: Lineage, steps: readonly Code[], owner: Found, seen: Set<string>): void {
    const { file } = owner;
    const routines: Routine[] = [];
    for (const step of steps) {
      if (step.kind === 'routine') routines.push(step);
      if (step.kind === 'routine' && step.modifiers.includes('static')) this.#addDeclarers(lineage, [step], file);
      if (step.kind === 'type' && step.name === 'ClassMethods') this.#addDeclarers(lineage, step.steps, file);
      if (step.kind === 'binding' && step.value)
        lineage.constants.set(step.names[0]?.name ?? '', { value: step.value, file });
      const call = step.kind === 'chain' && step.links.length === 1 ? step.links[0] : undefined;
      if (!call?.args) continue;
      routines.push(...call.args.filter((given) => given.kind === 'routine'));
      const declarer = lineage.declarers.get(call.name);
      if (declarer) lineage.macros.push(...macrosOf(declarer, call, file));
      else if (call.name === 'class_methods') this.#addDeclarers(lineage, callbackOf(call)?.steps ?? [], file);
      else if (call.name === 'included') this.#addBody(lineage, callbackOf(call)?.steps ?? [], owner, seen);
      else if (call.name === 'include' || call.name === 'prepend') {
        for (const written of call.args.toReversed()) this.#addModule(lineage, written, owner, seen);
      } else lineage.macros.push({ call, file });
    }
    for (const routine of routines) {
      const { name, modifiers } = routine;
      if (!name || modifiers.includes('static')) continue;
      lineage.methods.set(name, [{ routine, file }, ...(lineage.methods.get(name) ?? [])]);
    }
  }

  #addDeclarers(lineage: Lineage, steps: readonly Code[], file: CodeFile): void {
    for (const routine of steps)
      if (routine.kind === 'routine' && routine.name) lineage.declarers.set(routine.name, { routine, file });
  }

  #addModule(lineage: Lineage, written: Code, owner: Found, seen: Set<string>): void {
    const name = constantOf(written);
    const found = name ? this.#lookUp(name, owner, written) : undefined;
    if (!found || seen.has(found.key)) return;
    seen.add(found.key);
    this.#addBody(lineage, found.type.steps, found, seen);
  }
}
