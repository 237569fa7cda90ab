import { plain, truthOf } from '../../ruby/values.js';
import { drawRoute } from './draw.js';
import { pluralOf, singularOf } from './inflect.js';
import type { RouteTable } from './route.js';
import { at, optionText, type Place, type Scope, scoped } from './scope.js';
import { admits, type Options } from './words.js';

const OWN_OPTIONS = new Set(['as', 'controller', 'path', 'only', 'except', 'param', 'concerns']);
const ACTIONS: [action: string, place: Place, verbs: string[]][] = [
  ['index', 'collection', ['GET']],
  ['create', 'collection', ['POST']],
  ['new', 'new', ['GET']],
  ['edit', 'member', ['GET']],
  ['show', 'member', ['GET']],
  ['update', 'member', ['PATCH', 'PUT']],
  ['destroy', 'member', ['DELETE']],
];

/** The scope of the block of `resources` or, if it is not `plural`, of `resource`. */
export function resourceScope(outer: Scope, written: string, options: Options, plural: boolean): Scope {
  const scope = scoped(at(outer, 'nested'), new Map([...options].filter(([key]) => !OWN_OPTIONS.has(key))));
  const name = optionText(options, 'as') || written;
  const memberName = plural ? singularOf(name) : name;
  const controller = optionText(options, 'controller') ?? (plural ? written : pluralOf(written));
  const shallow = scope.inherited.get('shallow');
  return {
    ...scope,
    level: 'resource',
    inherited: new Map([...scope.inherited, ['controller', plain(controller)]]),
    resource: {
      path: optionText(options, 'path') ?? written,
      param: plural ? (optionText(new Map([...scope.inherited, ...options]), 'param') ?? 'id') : undefined,
      memberName,
      collectionName: plural && memberName === name ? `${name}_index` : name,
      shallow: plural && shallow !== undefined && truthOf(shallow) === true,
    },
  };
}

export function drawStockActions(table: RouteTable, scope: Scope, options: Options): void {
  const limits = options.has('only') || options.has('except') ? options : scope.inherited;
  for (const [action, place, verbs] of ACTIONS) {
    const exists = action !== 'index' || scope.resource?.param;
    if (exists && admits(limits, action)) drawRoute(table, at(scope, place), action, new Map(), verbs);
  }
}
