/** Runs `config/routes.rb`, and gives meaning to the routing calls in it. */
import type { Sources } from '../../../../analysis/link/sources.js';
import type { Host } from '../../ruby/host.js';
import { Interpreter } from '../../ruby/interpreter.js';
import {
  type Closure,
  HOLE,
  type Invocation,
  NIL,
  optionsOf,
  outlineOf,
  plain,
  positionalOf,
  term,
  textOf,
  type Value,
} from '../../ruby/values.js';
import { drawDevise } from './devise.js';
import { readDeviseSetup } from './devise-setup.js';
import { drawRoute } from './draw.js';
import { drawStockActions, resourceScope } from './resources.js';
import { RouteTable } from './route.js';
import { at, joinWith, optionText, type Scope, scoped, TOP } from './scope.js';
import { targetOf } from './spelling.js';
import { type Options, pathOfConstant, wordsOf } from './words.js';

const VERBS = new Set(['get', 'post', 'put', 'patch', 'delete', 'options', 'head']);
const GUARDS = new Set(['authenticate', 'authenticated', 'unauthenticated']);
const CLEARANCE = [
  'get /sign_in sessions#new sign_in',
  'post /session sessions#create session',
  'delete /sign_out sessions#destroy sign_out',
  'get /sign_up users#new sign_up',
  'post /users users#create users',
  'get /passwords/new passwords#new new_password',
  'post /passwords passwords#create passwords',
  'get /users/:user_id/password/edit passwords#edit edit_user_password',
  'put /users/:user_id/password passwords#update user_password',
];
/** Stands for the block parameter of `with_options`. */
const MAPPER = term('@mapper');

function withOption(options: Options, key: string, value: Value): Options {
  return new Map([[key, value], ...options]);
}

export class Mapper implements Host {
  readonly table = new RouteTable();
  readonly lacked = new Set<string>();
  readonly #interpreter: Interpreter;
  readonly #concerns = new Map<string, Closure>();
  readonly #reading: string[] = [];
  #scope = TOP;
  #shared: Options = new Map();

  constructor(
    private readonly sources: Sources,
    private readonly folder: string,
  ) {
    this.#interpreter = new Interpreter(sources, this);
  }

  read(name: string): void {
    const path = `${this.folder}config/${name}.rb`;
    if (this.#reading.includes(path)) return;
    const exists = this.sources.layout.has(path);
    const file = exists ? this.sources.file(path) : undefined;
    if (!file) return void this.lacked.add(`${path} ${exists ? 'could not be read' : 'was not found'}.`);
    // What is left of a broken file may be nested wrongly, and so lead to the wrong controller.
    if (file.facts.syntaxErrors.length > 0) return void this.lacked.add(`${path} has a syntax error.`);
    this.#reading.push(path);
    this.#interpreter.runAll(file.facts.steps, this.#interpreter.frameFor(file));
    if (this.#interpreter.cutShort) this.lacked.add(`${path} is too long or too deep to be read to its end.`);
    this.#reading.pop();
  }

  /** Clearance draws its routes after those of the application, unless it is told not to. */
  drawClearance(): void {
    const path = `${this.folder}config/initializers/clearance.rb`;
    if (!this.sources.layout.has(path) || /^[^#\n]*\.routes *= *false/m.test(this.sources.text(path) ?? '')) return;
    for (const [verb = '', url = '', to, as = ''] of CLEARANCE.map((line) => line.split(' '))) {
      drawRoute(
        this.table,
        TOP,
        url,
        new Map([
          ['to', plain(`clearance/${to}`)],
          ['as', plain(as)],
        ]),
        [verb],
      );
    }
  }

  opens(path: string): boolean {
    return path.startsWith(`${this.folder}config/routes`);
  }

  call(call: Invocation): Value | undefined {
    const { receiver, name, block } = call;
    if (receiver?.kind === 'term' && receiver !== MAPPER) {
      if (receiver.name === 'env' && /^(?:test|local|development|production|staging)\?$/.test(name)) {
        return plain(name === 'test?' || name === 'local?');
      }
      if (name !== 'draw' || !receiver.name.startsWith('ApiRouteSet')) return undefined;
      const version = /::(V\d+)$/.exec(receiver.name)?.[1]?.toLowerCase();
      const path = textOf(call.args[1]) ?? joinWith('/', 'api', version);
      this.#inside({ ...this.#scope, path, as: version ? `api_${version}` : '' }, block);
      return NIL;
    }
    if (receiver && receiver !== MAPPER && receiver !== this.#interpreter.main) return undefined;
    const options = new Map([...this.#shared, ...optionsOf(call)]);
    const scope = this.#interpreter.assumptions.length > 0 ? { ...this.#scope, conditional: true } : this.#scope;
    const inner = this.#scopeOf(call, scope, options);
    if (inner) this.#inside(inner, block);
    return inner || this.#draws(call, scope, options) ? NIL : undefined;
  }

  #inside(scope: Scope, block: Closure | undefined, args: Value[] = []): void {
    const outer = this.#scope;
    this.#scope = scope;
    if (block) this.#interpreter.invoke(block, args);
    this.#scope = outer;
  }

  /** The scope of the call's block, if all that the call does is to open one. */
  #scopeOf(call: Invocation, scope: Scope, options: Options): Scope | undefined {
    const { name, args } = call;
    const [first = NIL] = args;
    if (GUARDS.has(name)) return { ...scope, conditional: true };
    switch (name) {
      case 'scope':
        return scoped(scope, withOption(options, 'path', plain(positionalOf(call).map(outlineOf).join('/'))));
      case 'namespace': {
        const all = new Map([['module', first], ['path', first], ['as', first], ...options]);
        const shallow = new Map([
          ['shallow_path', all.get('path') ?? first],
          ['shallow_prefix', all.get('as') ?? first],
        ]);
        return scoped(at(scope, 'nested'), new Map([...shallow, ...all]));
      }
      case 'controller':
      case 'constraints':
      case 'defaults':
        return scoped(scope, new Map([[name, first]]));
      case 'shallow':
        return scoped(scope, new Map([[name, plain(true)]]));
      case 'member':
      case 'collection':
      case 'new':
      case 'nested':
        return at(scope, name);
      default:
        return undefined;
    }
  }

  #draws(call: Invocation, scope: Scope, options: Options): boolean {
    const { name, block } = call;
    const positional = positionalOf(call);
    const words = positional.flatMap(wordsOf);
    if (VERBS.has(name) || name === 'match') this.#match(call, scope, options);
    else if (name === 'resources' || name === 'resource') this.#resources(call, scope, options);
    else if (name === 'root') {
      const target = withOption(positional[0] ? withOption(options, 'to', positional[0]) : options, 'as', plain(name));
      drawRoute(this.table, at(scope, 'collection'), '/', target, ['GET']);
    } else if (name === 'mount') this.#mount(scope, options, positional[0]);
    else if (name.startsWith('mount_')) this.table.engines.add(name.slice('mount_'.length));
    else if (name === 'concern' && block) this.#concerns.set(words[0] ?? '', block);
    else if (name === 'concerns') this.#applyConcerns(words, scope, options);
    else if (name === 'draw' && words[0]) this.read(`routes/${words[0]}`);
    else if (name === 'with_options') {
      const outer = this.#shared;
      this.#shared = options;
      this.#inside(scope, block, [MAPPER]);
      this.#shared = outer;
    } else if (name === 'devise_for') {
      const setup = readDeviseSetup(this.sources, this.folder);
      for (const word of words) drawDevise(this.table, scope, word, options, setup);
      this.#inside(scope, block);
    } else return name === 'direct' || name === 'resolve';
    return true;
  }

  #match(call: Invocation, scope: Scope, given: Options): void {
    const verbs = call.name === 'match' ? undefined : [call.name];
    const paths = positionalOf(call).map(outlineOf);
    let options = given;
    const [pair] = optionsOf(call);
    if (paths.length === 0 && pair) {
      paths.push(pair[0]);
      options = withOption(given, 'to', targetOf(this.sources.text(this.#reading.at(-1) ?? '') ?? '', ...pair));
    }
    if (paths.length === 0) paths.push(HOLE);
    for (const path of paths) {
      if (path.includes(HOLE)) this.#lacksComputed();
      else drawRoute(this.table, scope, path, options, verbs);
    }
  }

  #resources(call: Invocation, outer: Scope, options: Options): void {
    // Canvas's API routes take these two in place of a scope.
    const path = joinWith('/', outer.path, optionText(options, 'path_prefix'));
    const as = joinWith('_', outer.as, optionText(options, 'name_prefix')?.replace(/_$/, ''));
    for (const name of positionalOf(call).map(outlineOf)) {
      if (name.includes(HOLE)) {
        this.#lacksComputed();
        continue;
      }
      const scope = resourceScope({ ...outer, path, as }, name, options, call.name === 'resources');
      this.#inside(scope, call.block);
      this.#applyConcerns(wordsOf(options.get('concerns')), scope, new Map());
      drawStockActions(this.table, scope, options);
    }
  }

  #applyConcerns(names: string[], scope: Scope, options: Options): void {
    for (const name of names) {
      const concern = this.#concerns.get(name);
      if (!concern) this.lacked.add(`The routing concern ${name} could not be read.`);
      this.#inside(scope, concern, [{ kind: 'hash', entries: new Map(options) }]);
    }
  }

  #mount(scope: Scope, options: Options, engine: Value | undefined): void {
    const path = textOf(options.get('at') ?? [...options.values()][0]);
    // An engine at the root passes on whatever it has no route for.
    if (!path || path === '/') return;
    const name = engine?.kind === 'term' ? pathOfConstant(engine.name).replace(/\/engine$/, '') : '';
    this.table.engines.add(textOf(options.get('as')) ?? name);
    const target = new Map([
      ['to', term('mount')],
      ['as', options.get('as') ?? NIL],
    ]);
    drawRoute(this.table, scope, `${path}(/*rest)`, target, []);
  }

  #lacksComputed(): void {
    this.lacked.add(`${this.#reading.at(-1)} has routes whose paths are computed.`);
  }
}
