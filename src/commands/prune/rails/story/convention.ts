/** Where a click leads by Rails' conventions, for when the template does not say. */
import type { Destination, Routes } from '../application.js';
import { controllerOf, methodOf } from './story.js';

const SUBMITS = /submit|save|create|update|send|sign ?(?:in|up)|log ?in|commit|continue|confirm/i;
const LABELS: [labels: RegExp, method: string][] = [
  [/delete|remove|destroy/i, 'destroy'],
  [/\bedit/i, 'edit'],
  [/\b(?:new|add)(?:\b|_)/i, 'new'],
  [/^(?:view|show|details)/i, 'show'],
  [/filter|search/i, 'index'],
];
const FORMS: Record<string, string> = { new: 'create', create: 'create', edit: 'update', update: 'update' };

export function byConvention(label: string, isButton: boolean, page: string, routes: Routes): Destination | undefined {
  const sent = isButton || SUBMITS.test(label) ? FORMS[methodOf(page)] : undefined;
  const named = label.trim().toLowerCase().replaceAll(/\W+/g, '_');
  const methods = [sent, named, LABELS.find(([labels]) => labels.test(label))?.[1]];
  const [found] = methods.flatMap((method) => (method ? routes.routesTo(`${controllerOf(page)}#${method}`) : []));
  return (
    found && { ...found, doubt: `${found.action} is inferred from "${label}" by convention, not found in a template` }
  );
}
