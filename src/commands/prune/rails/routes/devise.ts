/** The routes of `devise_for`. */
import { plain, textOf } from '../../ruby/values.js';
import { drawRoute } from './draw.js';
import { singularOf } from './inflect.js';
import type { RouteTable } from './route.js';
import { joinWith, optionText, type Scope } from './scope.js';
import { entriesOf, type Options, wordsOf } from './words.js';

/** `path` is made of the keys of `path_names`; `%` in `helper` stands for the mapping. */
type Stock = [verbs: string, path: string, action: string, helper?: string];

function requested(name: string): Stock[] {
  return [
    ['GET', `${name}/new`, 'new', `new_%_${name}`],
    ['POST', name, 'create', `%_${name}`],
  ];
}

/** By controller, with the module that a model needs for it. */
const STOCK: Record<string, [module: string, ...routes: Stock[]]> = {
  sessions: [
    'database_authenticatable',
    ['GET', 'sign_in', 'new', 'new_%_session'],
    ['POST', 'sign_in', 'create', '%_session'],
    ['DELETE', 'sign_out', 'destroy', 'destroy_%_session'],
  ],
  passwords: [
    'recoverable',
    ...requested('password'),
    ['GET', 'password/edit', 'edit', 'edit_%_password'],
    ['PATCH PUT', 'password', 'update'],
  ],
  registrations: [
    'registerable',
    ['GET', 'registration/cancel', 'cancel', 'cancel_%_registration'],
    ['GET', 'registration/sign_up', 'new', 'new_%_registration'],
    ['GET', 'registration/edit', 'edit', 'edit_%_registration'],
    ['PATCH PUT', 'registration', 'update', '%_registration'],
    ['DELETE', 'registration', 'destroy'],
    ['POST', 'registration', 'create'],
  ],
  confirmations: ['confirmable', ...requested('confirmation'), ['GET', 'confirmation', 'show']],
  unlocks: ['lockable', ...requested('unlock'), ['GET', 'unlock', 'show']],
  invitations: [
    'invitable',
    ...requested('invitation'),
    ['GET', 'invitation/accept', 'edit', 'accept_%_invitation'],
    ['GET', 'invitation/remove', 'destroy', 'remove_%_invitation'],
    ['PATCH PUT', 'invitation', 'update'],
  ],
};

export interface DeviseSetup {
  /** The symbols in the model's `devise` call; none where that was not found. */
  modulesOf(model: string): string[];
  signOutVerbs: string[];
}

function stockOf(controller: string, modules: string[]): Stock[] {
  if (controller !== 'omniauth_callbacks') {
    const [needed, ...routes] = STOCK[controller] ?? [''];
    return modules.length === 0 || modules.includes(needed) ? routes : [];
  }
  return modules
    .filter((word) => word.startsWith('provider:'))
    .map((word) => word.slice('provider:'.length))
    .flatMap((provider): Stock[] => [
      ['GET POST', `auth/${provider}`, 'passthru', `%_${provider}_omniauth_authorize`],
      ['GET POST', `auth/${provider}/callback`, provider, `%_${provider}_omniauth_callback`],
    ]);
}

export function drawDevise(table: RouteTable, scope: Scope, name: string, options: Options, setup: DeviseSetup): void {
  const mapping =
    optionText(options, 'singular') ?? singularOf(joinWith('_', optionText(options, 'as') ?? scope.as, name));
  const modules = setup.modulesOf(optionText(options, 'class_name') ?? singularOf(name));
  const listed = (key: string): string[] => wordsOf(options.get(key)).map((word) => word.replace(/s?$/, 's'));
  const pathNames = new Map([['registration', plain('')], ...entriesOf(options.get('path_names'))]);
  const signOut = options.has('sign_out_via') ? wordsOf(options.get('sign_out_via')) : setup.signOutVerbs;
  const inner = { ...scope, as: '', module: '', path: joinWith('/', scope.path, optionText(options, 'path') ?? name) };
  if (textOf(options.get('skip')) === 'all') return;
  for (const kind of [...Object.keys(STOCK), 'omniauth_callbacks']) {
    if (listed('skip').includes(kind) || (options.has('only') && !listed('only').includes(kind))) continue;
    const stock = `${optionText(options, 'module') ?? (scope.module || 'devise')}/${kind}`;
    const controller = optionText(entriesOf(options.get('controllers')), kind) ?? stock;
    for (const [verbs, path, action, helper] of stockOf(kind, modules)) {
      const renamed = path.replaceAll(/\w+/g, (word) => optionText(pathNames, word) ?? word);
      const target = new Map([
        ['to', plain(`${controller}#${action}`)],
        ['as', plain(helper?.replace('%', mapping) ?? null)],
      ]);
      drawRoute(table, inner, renamed, target, path === 'sign_out' && signOut.length > 0 ? signOut : verbs.split(' '));
    }
  }
}
