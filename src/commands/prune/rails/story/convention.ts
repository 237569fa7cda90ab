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

interface Click {
  label: string;
  isButton: boolean;
  /** Whether fields were filled in before it, and where their form leads. */
  isFilled: boolean;
  form: Destination | undefined;
}

export function byConvention(
  { label, isButton, isFilled, form }: Click,
  page: string,
  routes: Routes,
): Destination | undefined {
  const submits = isButton || SUBMITS.test(label);
  if (form && (submits || /^(?:add|post)\b/i.test(label)))
    return { ...form, doubt: `"${label}" is taken to send the form that was filled in` };
  const sent = submits ? FORMS[methodOf(page)] : undefined;
  const named = label.trim().toLowerCase().replaceAll(/\W+/g, '_');
  const usual = LABELS.find(([labels]) => labels.test(label))?.[1];
  // Nobody fills in fields and then opens another page.
  const methods = [sent, named, isFilled && usual !== 'index' ? undefined : usual];
  const [found] = methods.flatMap((method) => (method ? routes.routesTo(`${controllerOf(page)}#${method}`) : []));
  return (
    found && { ...found, doubt: `${found.action} is inferred from "${label}" by convention, not found in a template` }
  );
}
