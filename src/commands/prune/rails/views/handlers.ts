/** What the script of a control does, as far as its text shows. */
import type { Sources } from '../../../../analysis/link/sources.js';

const SUBMITS = /\b(?:requestSubmit|submitForm|submit)\(|['"]submit['"]/;

/** The method's text, with that of the methods which it uses. */
function reachedFrom(method: string, code: string, seen = new Set<string>()): string {
  if (seen.has(method)) return '';
  seen.add(method);
  const body =
    new RegExp(String.raw`^([ \t]*)(?:async )?${method} ?[(=](?:.*\};?$|[^]*?^\1\})`, 'm').exec(code)?.[0] ?? '';
  const used = [...body.matchAll(/\bthis\.(#?\w+)/g)].map(([, name]) => reachedFrom(name!, code, seen));
  return [body, ...used].join('\n');
}

/** `script` is an inline handler or a Stimulus action. An action of a package's controller is told by its name. */
export function submitsForm(script: string, sources: Sources, folder: string): boolean {
  const [, controller, method] = /^(?:\S*->)?([\w-]+)#(\w+)/.exec(script) ?? [];
  if (!controller || !method) return SUBMITS.test(script);
  const named = new RegExp(`/${controller.replaceAll('--', '/').replaceAll('-', '[-_]')}[-_]controller\\.[jt]s$`);
  const path = sources.layout.files.find((one) => one.startsWith(folder) && named.test(one));
  return path ? SUBMITS.test(reachedFrom(method, sources.text(path) ?? '')) : /submit/i.test(controller + method);
}
