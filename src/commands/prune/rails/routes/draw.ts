/** One route, with the action and the helper name that Rails gives it. */
import { HOLE, textOf } from '../../ruby/values.js';
import type { RouteTable } from './route.js';
import { at, constrained, joinWith, optionText, pathNameOf, type Scope } from './scope.js';
import { type Options, wordsOf } from './words.js';

const CANONICAL = new Set(['index', 'create', 'new', 'show', 'update', 'destroy']);
/** `get 'photos/search'` needs no target. */
const SHORTHAND = /^\/?([-\w]+(?:\/[-\w]+)*)\/([-\w]+)$/;

function tidyPath(path: string): string {
  const tidy = `/${path.replace('(.:format)', '')}`
    .replaceAll(/\/+(\(+)\/*/g, '$1/')
    .replaceAll(/\/+/g, '/')
    .replace(/\/$/, '');
  return tidy || '/';
}

function placed(scope: Scope, options: Options): Scope {
  const on = textOf(options.get('on'));
  if (on === 'member' || on === 'collection' || on === 'new') return at(scope, on);
  return at(scope, scope.resource?.param ? 'nested' : 'member');
}

function actionOf(scope: Scope, written: string, options: Options): string | undefined {
  const to = optionText(options, 'to');
  let controller = optionText(options, 'controller');
  let action = optionText(options, 'action');
  const shorthand = SHORTHAND.exec(written.replace('(.:format)', '').replaceAll('-', '_'));
  if (to?.includes('#')) [controller, action] = to.split('#');
  else if (to) action = to;
  else if (!action && shorthand) [, controller, action] = shorthand;
  else if (/^[-\w]+$/.test(written)) action ??= written.replaceAll('-', '_');
  const modules = joinWith('/', scope.module, optionText(options, 'module'));
  // With no controller, Rails takes the namespace for one.
  if (!(controller ?? modules) || !action) return undefined;
  const full = `${controller?.startsWith('/') ? controller.slice(1) : joinWith('/', modules, controller)}#${action}`;
  return full.includes(HOLE) ? undefined : full;
}

function nameOf({ as, level, resource }: Scope, prefix: string): string {
  if (level === 'nested') return joinWith('_', as, prefix);
  if (level === 'collection') return joinWith('_', prefix, as, resource?.collectionName);
  if (level === 'new') return joinWith('_', prefix, 'new', as, resource?.memberName);
  if (level === 'member') return joinWith('_', prefix, as, resource?.memberName);
  return joinWith('_', as, prefix);
}

/** `written` is the path or the action that stands first in the call. Without `verbs`, `via:` gives them. */
export function drawRoute(table: RouteTable, outer: Scope, written: string, given: Options, verbs?: string[]): void {
  const scope = constrained(placed(outer, given), given);
  const options = new Map([...scope.inherited, ...given]);
  const isCanonical = CANONICAL.has(written) && scope.resource && scope.level !== 'nested';
  const segment = optionText(options, 'path') ?? (isCanonical ? '' : pathNameOf(scope, written));
  const via = verbs ?? wordsOf(options.get('via')).filter((verb) => verb !== 'all');
  const as = optionText(options, 'as');
  const word = /^[-\w/]+$/.test(written) ? written : undefined;
  const prefix = (as ?? (isCanonical ? '' : word))?.replaceAll(/^\/+|\/+$/g, '').replaceAll(/[-/]/g, '_');
  const isNamed = as !== '' && (prefix !== undefined || !scope.resource);
  const to = options.get('to');
  table.add(
    {
      verbs: via.map((verb) => verb.toUpperCase()),
      path: tidyPath(joinWith('/', scope.path, segment)),
      action: actionOf(scope, written, options),
      redirect: to?.kind === 'term' && to.name === 'redirect' ? textOf(to.args[0]) : undefined,
      constraints: scope.constraints,
      defaults: scope.defaults,
      conditional: scope.conditional,
    },
    isNamed ? nameOf(scope, prefix ?? '') : undefined,
  );
}
