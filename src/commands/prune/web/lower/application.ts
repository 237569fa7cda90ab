/** What is read of the application: the routes of its server, and the files that hold a selector or a text. */
import type { CodeFile, Scope } from '../../../../analysis/languages/contract/names.js';
import { walkScoped } from '../../../../analysis/link/names/scope.js';
import type { Code } from '../../../../model/code.js';
import { groupBy } from '../../../../model/group.js';
import { folderOf, nameOf, pathIn } from '../../../../model/paths.js';
import { contains, entry, walk } from '../../../../model/traverse.js';
import type { Workspace } from '../../../../analysis/workspace/index.js';
import { constant } from '../run/values.js';
import { type Endpoint, endpointOf, sameEndpoint } from '../story/requests.js';
import { isScript } from './tests.js';

export interface Route extends Endpoint {
  file: string;
  /** The imported functions that its handler calls. */
  calls: string[];
}

const VERB = /^(?:get|post|put|patch|delete)$/i;
const ROUTER = /(?:app|router|routes|server|fastify)$/i;
const DECLARES_ROUTES = /(?:app|router|routes|server|fastify)\s*\.(?:get|post|put|patch|delete|use)\(/i;
const ROUTE_FILE = /(?:^|\/)(?:app(\/.*)\/route|routes(\/.*)\/\+server)\.[jt]s$/;
const MARKUP = /\.(?:[jt]sx|vue|svelte|component\.html|js)$/;
const NOT_SHIPPED = /\.stories\.|(?:^|\/)(?:\.\w+|public|static|vendor|docs?|e?mails?)\//;
const ENGLISH = /(?:^|\/)en(?:[-_](?:US|GB))?(?:\/.*)?\.json$/i;
const HANDLER = /(?:^|\/)(?:(?:pages|app|routes)\/api[/.]|(?:routers|controllers|socket-handlers)\/)|[.-]controller\./;
const CLIENT = /(?:^|[/._-])(?:api|client|services?|requests?|mutations?|queries|hooks)[/._-]|(?:Api|Client|Service)\./;
const REST = '**';
const PAGE_FILE = /(?:^|\/)(?:(?:routes|pages)\/(.*)|app\/(.*)\bpage)\.\w+$/;
const HANDLES_FORM = /export (?:async function|function|const) actions?\b|export \{[^}]*\baction\b|['"]use server['"]/;

/** The path that a router of files gives a page: Next.js, Nuxt, Remix, SvelteKit and their like. */
function pathOfPage(file: string): string[] | undefined {
  const [, flat, nested] = PAGE_FILE.exec(file) ?? [];
  return (flat ?? nested)
    ?.replaceAll(/\[\[.*?\]\]|\[(?:locale|lang)\]/g, '')
    .replaceAll(/\[\.{3}.*?\]/g, '$')
    .replaceAll(/\[.*?\]/g, '$id')
    .split(/[/.]/)
    .filter((part) => !/^(?:_.*|\(.*\)|index|route|\+page|)$/.test(part))
    .map((part) => (part === '$' ? REST : part.startsWith('$') ? '*' : part.replace(/[_+]$/, '')));
}

/** How a tag would spell the component in a file, in lower case. */
export function tagOf(file: string): string {
  return nameOf(file.replace(/\/index\.\w+$/, ''))
    .replace(/\..*/, '')
    .replaceAll(/[-_]/g, '')
    .toLowerCase();
}

export class Application {
  #routes: Route[] | undefined;
  #markup: Map<string, string> | undefined;
  #scripts: string[] | undefined;
  #parts: Map<string, string[]> | undefined;
  #settings: string | undefined;
  #keys: Map<string, string> | undefined;
  readonly #wholes = new Map<string, string[]>();
  readonly #holders = new Map<string, string[]>();

  constructor(private readonly workspace: Workspace) {}

  get routes(): Route[] {
    return (this.#routes ??= this.#readRoutes());
  }

  /** The files of the interface, with their text in lower case. */
  get markup(): Map<string, string> {
    const { layout } = this.workspace;
    return (this.#markup ??= new Map(
      layout.files
        .filter((path) => MARKUP.test(path) && !NOT_SHIPPED.test(path) && layout.roleOf(path) === 'source')
        .map((path): [string, string] => [path, this.text(path).toLowerCase()])
        .filter(([, text]) => /<\/|\/>/.test(text)),
    ));
  }

  /** The files of the interface that hold the words, or the key that they are translated from. */
  holdersOf(words: string): string[] {
    const wanted = words.toLowerCase();
    this.#keys ??= new Map(
      this.workspace.layout.files
        .filter((path) => ENGLISH.test(path))
        .flatMap((path) => [
          ...this.text(path)
            .toLowerCase()
            .matchAll(/"([^"\n]+)":\s*"(.+)"/g),
        ])
        .map(([, key = '', text = '']) => [text, key]),
    );
    if (!this.#holders.has(wanted)) {
      const key = this.#keys.get(wanted);
      const spellings = [wanted, key ?? wanted].map((one) => one.replaceAll(/\W/g, '\\$&')).join('|');
      const holding = (pattern: RegExp): string[] =>
        [...this.markup].filter(([, text]) => pattern.test(text)).map(([path]) => path);
      // A whole string or text says more than words within one, or than a name in the code.
      const opens = wanted.includes('_') ? '{' : '';
      const whole = holding(
        new RegExp(`(?:${spellings})(?<=['"\`>${key ? '.' : ''}${opens}]\\s*(?:${spellings}))\\s*['"\`<}]`),
      );
      this.#holders.set(wanted, whole.length > 0 ? whole : holding(new RegExp(`(?<!\\w)(?:${spellings})(?!\\w)`)));
    }
    return this.#holders.get(wanted)!;
  }

  /** The components that a file draws. A name that several share says nothing. */
  partsOf(file: string): string[] {
    if (!this.#parts) {
      const named = groupBy([...this.markup.keys()], tagOf);
      const partsIn = (text: string): string[] =>
        [...new Set(text.match(/(?<=<)[a-z][\w-]{5,}/g))].flatMap((tag) => {
          const files = tag === 'button' ? [] : (named.get(tag.replaceAll('-', '')) ?? []);
          return files.length === 1 ? files : [];
        });
      this.#parts = new Map([...this.markup].map(([path, text]) => [path, partsIn(text)]));
    }
    return this.#parts.get(file) ?? [];
  }

  /** The components that draw a file. */
  wholesOf(file: string): string[] {
    if (!this.#wholes.has(file))
      this.#wholes.set(
        file,
        [...this.markup.keys()].filter((path) => path !== file && this.partsOf(path).includes(file)),
      );
    return this.#wholes.get(file)!;
  }

  get scripts(): string[] {
    const { layout } = this.workspace;
    return (this.#scripts ??= layout.files.filter(
      (path) => isScript(this.workspace, path) && layout.roleOf(path) === 'source',
    ));
  }

  /** The scripts that, by their place, answer requests. */
  get #handlers(): string[] {
    return this.scripts.filter((path) => HANDLER.test(path));
  }

  /** The scripts that, by their place, send them. */
  get clients(): string[] {
    return this.scripts.filter(
      (path) => CLIENT.test(path) && !HANDLER.test(path) && !DECLARES_ROUTES.test(this.text(path)),
    );
  }

  /** Whether a browser runner's config names the host, as it does the application's. */
  isConfigured(host: string): boolean {
    this.#settings ??= this.workspace.layout.files
      .filter((path) => /^(?:playwright|cypress)\.(?:.*config\.|json$)/.test(nameOf(path)))
      .map((path) => this.text(path))
      .join('\n');
    return this.#settings.includes(host);
  }

  handlerOf(request: Endpoint): string | undefined {
    const serves = (file: string): boolean =>
      sameEndpoint({ method: undefined, path: pathOfPage(file) ?? [], open: false }, request);
    return this.routeOf(request)?.file ?? this.#handlers.find(serves);
  }

  /** The file that a router of files shows at the path. A fixed segment wins over one that varies. */
  pageAt({ path, open }: Endpoint): string | undefined {
    if (open && path.length === 0) return undefined;
    const fitting = [...this.markup].flatMap(([file, text]) => {
      const own = /export default|<template|<script/.test(text) ? pathOfPage(file) : undefined;
      if (!own || /layout\.|\/_(?!index)\w*\.\w+$/.test(file)) return [];
      const isRest = own.at(-1) === REST;
      const fixed = isRest ? own.slice(0, -1) : own;
      const isLong = isRest ? path.length >= fixed.length : path.length === fixed.length;
      if (!isLong || !fixed.every((part, at) => part === '*' || part === path[at])) return [];
      // A page for every other path only says that none was found.
      if (isRest && fixed.length === 0 && path.includes('*')) return [];
      const named = fixed.filter((part) => part !== '*').length;
      return [{ file, rank: 2 * Number(isRest) - 4 * named + Number(!/index\.|page\./.test(file)) }];
    });
    return fitting.toSorted((a, b) => a.rank - b.rank)[0]?.file;
  }

  /** The file with the server's handler for the forms of a page or a component, where that lies with it. */
  formHandlerOf(file: string): string | undefined {
    const stem = file.replace(/\.\w+$/, '');
    const beside = [
      file,
      `${stem}.server.ts`,
      `${stem}.server.tsx`,
      `${stem}.server.js`,
      pathIn(folderOf(file), 'actions.ts'),
    ];
    return beside.find((path) => this.workspace.layout.has(path) && HANDLES_FORM.test(this.text(path)));
  }

  text(path: string): string {
    return this.workspace.linker.sources.text(path) ?? '';
  }

  /** Whether the client's router shows the component at the page's path. */
  shows(component: string, page: Endpoint): boolean {
    const isRoute = (code: Code): boolean => {
      const parts = code.kind === 'chain' ? (code.links[0]?.args ?? []) : [code];
      const path = parts[0]?.kind === 'collection' ? entry(parts[0].items, 'path')?.value : undefined;
      const at = path?.kind === 'literal' ? endpointOf('GET', constant(path.value)) : undefined;
      if (!at || at.path.join('/') !== page.path.join('/')) return false;
      return contains(code, (part) => part.kind === 'chain' && part.links[0]?.name === component);
    };
    if (nameOf(this.pageAt(page) ?? '').startsWith(`${component}.`)) return true;
    const files = [...this.markup]
      .filter(([, text]) => text.includes(component.toLowerCase()) && text.includes('path'))
      .map(([path]) => this.workspace.linker.sources.file(path));
    return files.some((file) => file?.facts.steps.some((code) => contains(code, isRoute)));
  }

  routeOf(endpoint: Endpoint): Route | undefined {
    return this.routes.find((route) => sameEndpoint(route, endpoint));
  }

  #readRoutes(): Route[] {
    const { linker } = this.workspace;
    const files = this.scripts
      .filter((path) => ROUTE_FILE.test(path) || DECLARES_ROUTES.test(linker.sources.text(path) ?? ''))
      .flatMap((path) => linker.sources.file(path) ?? []);
    const prefixes = new Map<string, string>();
    const declared: { file: CodeFile; method: string; path: string; handler: Code; scope: Scope }[] = [];
    for (const file of files) {
      const [, next, svelte] = ROUTE_FILE.exec(file.path) ?? [];
      walkScoped(file.scope.steps, file.scope, (code, scope) => {
        const folder = (next ?? svelte)?.replaceAll(/\/\(\w+\)/g, '');
        if (folder && code.kind === 'routine' && code.name && VERB.test(code.name)) {
          declared.push({ file, method: code.name, path: folder, handler: code, scope });
        }
        const [owner, link] = code.kind === 'chain' ? code.links : [];
        const [first, handler] = [link?.args?.[0], link?.args?.at(-1)];
        if (!link || !handler || first?.kind !== 'literal' || !ROUTER.test(owner?.name ?? '')) return;
        if (VERB.test(link.name)) declared.push({ file, method: link.name, path: String(first.value), handler, scope });
        if (link.name !== 'use') return;
        for (const path of this.#filesOf(handler, file)) prefixes.set(path, String(first.value));
      });
    }
    return declared.map(({ file, method, path, handler, scope }) => ({
      ...endpointOf(method, constant(`${prefixes.get(file.path) ?? ''}/${path}`)),
      file: file.path,
      calls: this.#importsCalled(handler, scope),
    }));
  }

  #filesOf(code: Code, from: CodeFile): readonly string[] {
    const { sources } = this.workspace.linker;
    const name = code.kind === 'chain' ? code.links[0]?.name : undefined;
    const module = (code.kind === 'import' ? code : from.imports.find(({ local }) => local === name))?.module;
    return module ? sources.frontEnd(from).naming.moduleFiles(module, undefined, from, sources) : [];
  }

  #importsCalled(handler: Code, scope: Scope): string[] {
    const target = this.workspace.linker.names.thorough.target(handler, scope);
    const body = target.kind === 'routine' ? target.scopes[0] : undefined;
    const calls = new Set<string>();
    for (const code of body?.steps ?? []) {
      walk(code, (part) => {
        const called = part.kind === 'chain' ? part.links.find(({ args }) => args) : undefined;
        if (called && body && this.#filesOf(part, body.file).length > 0) calls.add(called.name);
      });
    }
    return [...calls];
  }
}
