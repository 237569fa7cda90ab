import type { Value } from '../../ruby/values.js';

export interface Route {
  /** In upper case; none where it takes any. */
  verbs: string[];
  path: string;
  /** Missing for a redirect, a mounted application and a target that is not known. */
  action?: string;
  /** The path that it redirects to. */
  redirect?: string;
  /** What the segments have to match, by parameter. */
  constraints: ReadonlyMap<string, Value>;
  defaults: ReadonlyMap<string, Value>;
  /** It holds only for some requests, or is drawn only under some condition. */
  conditional: boolean;
}

export class RouteTable {
  /** In the order in which Rails tries them. */
  readonly routes: Route[] = [];
  /** By helper name, without `_path`. */
  readonly named = new Map<string, Route>();
  /** The names by which the helpers of mounted engines are called. */
  readonly engines = new Set<string>();

  add(route: Route, name?: string): void {
    this.routes.push(route);
    if (name && !this.named.has(name)) this.named.set(name, route);
  }
}

export function takes({ verbs }: Route, verb: string): boolean {
  return verbs.length === 0 || verbs.includes(verb);
}
