/** What `scope`, `namespace` and `resources` hand down to the routes inside them. */
import { outlineOf, textOf, truthOf, type Value } from '../../ruby/values.js';
import { entriesOf, type Options } from './words.js';

export interface Resource {
  path: string;
  /** Missing for a singular resource. */
  param?: string;
  memberName: string;
  collectionName: string;
  shallow: boolean;
}

export type Place = 'collection' | 'member' | 'new' | 'nested';

export interface Scope {
  path: string;
  as: string;
  module: string;
  shallowPath: string;
  shallowPrefix: string;
  constraints: Options;
  defaults: Options;
  pathNames: Options;
  /** The options that a route or a resource takes over unless it has its own. */
  inherited: Options;
  conditional: boolean;
  resource?: Resource;
  level?: Place | 'resource';
}

const NONE: Options = new Map();
const INHERITED = new Set(['controller', 'action', 'to', 'via', 'only', 'except', 'param', 'shallow']);
const REQUEST_PARTS = new Set(['subdomain', 'domain', 'host', 'protocol', 'port', 'ip', 'remote_ip', 'user_agent']);

export const TOP: Scope = {
  path: '',
  as: '',
  module: '',
  shallowPath: '',
  shallowPrefix: '',
  constraints: NONE,
  defaults: NONE,
  pathNames: NONE,
  inherited: NONE,
  conditional: false,
};

export function joinWith(separator: string, ...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(separator);
}

/** An option's text, with holes where it is not known. */
export function optionText(options: Options, key: string): string | undefined {
  const value = options.get(key);
  return value && (truthOf(value) === false ? '' : outlineOf(value));
}

export function pathNameOf({ pathNames }: Scope, action: string): string {
  return textOf(pathNames.get(action)) ?? action;
}

/** Takes in the constraints and defaults among the options. */
export function constrained(scope: Scope, options: Options): Scope {
  const given = options.get('constraints');
  const constraints: [string, Value][] = [
    ...[...options].filter(([, { kind }]) => kind === 'pattern'),
    ...entriesOf(given),
  ];
  const format = [...options].filter(([key, value]) => key === 'format' && textOf(value));
  const asksRequest = (given && given.kind !== 'hash') || constraints.some(([key]) => REQUEST_PARTS.has(key));
  return {
    ...scope,
    constraints: new Map([...scope.constraints, ...constraints]),
    defaults: new Map([...scope.defaults, ...format, ...entriesOf(options.get('defaults'))]),
    conditional: scope.conditional || asksRequest,
  };
}

export function scoped(scope: Scope, options: Options): Scope {
  const [path, as] = [optionText(options, 'path'), optionText(options, 'as')];
  const isNested = scope.level === 'nested';
  const shallowPath = optionText(options, 'shallow_path') ?? (isNested ? '' : path);
  const shallowPrefix = optionText(options, 'shallow_prefix') ?? (isNested ? '' : as);
  return {
    ...constrained(scope, options),
    path: joinWith('/', scope.path, path),
    as: joinWith('_', scope.as, as),
    module: joinWith('/', scope.module, optionText(options, 'module')),
    shallowPath: joinWith('/', scope.shallowPath, shallowPath),
    shallowPrefix: joinWith('_', scope.shallowPrefix, shallowPrefix),
    pathNames: new Map([...scope.pathNames, ...entriesOf(options.get('path_names'))]),
    inherited: new Map([...scope.inherited, ...[...options].filter(([key]) => INHERITED.has(key))]),
  };
}

/** Goes from a resource's own block to its collection, a member, its new form, or what is nested in a member. */
export function at(scope: Scope, level: Place): Scope {
  const { resource } = scope;
  if (!resource || scope.level !== 'resource') return scope;
  const { path, param, memberName, shallow } = resource;
  if (level === 'collection' || level === 'new') {
    return { ...scope, level, path: joinWith('/', scope.path, path, level === 'new' ? pathNameOf(scope, level) : '') };
  }
  const base = shallow ? { ...scope, path: scope.shallowPath, as: scope.shallowPrefix } : scope;
  const key = param && (level === 'nested' ? `${memberName}_${param}` : param);
  const constraint = param && scope.constraints.get(param);
  return {
    ...base,
    level,
    path: joinWith('/', base.path, path, key && `:${key}`),
    as: level === 'nested' ? joinWith('_', base.as, memberName) : base.as,
    constraints: key && constraint ? new Map([...scope.constraints, [key, constraint]]) : scope.constraints,
  };
}
