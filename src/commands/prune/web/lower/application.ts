/** What is read of the application: the routes of its server, and the files that hold a selector or a text. */
import type { CodeFile, Scope } from '../../../../analysis/languages/contract/names.js';
import { walkScoped } from '../../../../analysis/link/names/scope.js';
import type { Code } from '../../../../model/code.js';
import { contains, entry, walk } from '../../../../model/traverse.js';
import type { Workspace } from '../../../../analysis/workspace/index.js';
import { constant } from '../run/values.js';
import { type Endpoint, endpointOf, sameEndpoint } from '../story/requests.js';
import { isScript } from './tests.js';

export interface Route extends Endpoint {
  /** The imported functions that its handler calls. */
  calls: string[];
}

const VERB = /^(?:get|post|put|patch|delete)$/i;
const ROUTER = /(?:app|router|routes|server|fastify)$/i;
const DECLARES_ROUTES = /(?:app|router|routes|server|fastify)\s*\.(?:get|post|put|patch|delete|use)\(/i;
const ROUTE_FILE = /(?:^|\/)(?:app(\/.*)\/route|routes(\/.*)\/\+server)\.[jt]s$/;
const MARKUP = /\.(?:[jt]sx|vue|svelte|component\.html|js)$/;

export class Application {
  #routes: Route[] | undefined;
  #markup: [path: string, text: string][] | undefined;

  constructor(private readonly workspace: Workspace) {}

  get routes(): Route[] {
    return (this.#routes ??= this.#readRoutes());
  }

  /** The files of the interface whose text holds the words. */
  holdersOf(words: string): string[] {
    const { layout, linker } = this.workspace;
    this.#markup ??= layout.files
      .filter((path) => MARKUP.test(path) && layout.roleOf(path) === 'source')
      .map((path): [string, string] => [path, linker.sources.text(path)?.toLowerCase() ?? ''])
      .filter(([, text]) => /<\/|\/>/.test(text));
    const wanted = words.toLowerCase();
    return this.#markup.filter(([, text]) => text.includes(wanted)).map(([path]) => path);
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
    const files = this.holdersOf(component).map((path) => this.workspace.linker.sources.file(path));
    return files.some((file) => file?.facts.steps.some((code) => contains(code, isRoute)));
  }

  routeOf(endpoint: Endpoint): Route | undefined {
    return this.routes.find((route) => sameEndpoint(route, endpoint));
  }

  #readRoutes(): Route[] {
    const { layout, linker } = this.workspace;
    const files = layout.files
      .filter((path) => isScript(this.workspace, path) && layout.roleOf(path) === 'source')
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
