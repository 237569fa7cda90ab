/** What a model and the initializer tell Devise. */
import type { Sources } from '../../../../analysis/link/sources.js';
import type { Code } from '../../../../model/code.js';
import { entry, walk } from '../../../../model/traverse.js';
import type { DeviseSetup } from './devise.js';
import { pathOfConstant } from './words.js';

function symbolsOf(code: Code | undefined): string[] {
  if (code?.kind === 'collection') return code.items.flatMap(symbolsOf);
  return code?.kind === 'literal' ? [String(code.value)] : [];
}

function gather(sources: Sources, path: string, pick: (code: Code) => string[]): string[] {
  const found: string[] = [];
  const steps = sources.layout.has(path) ? sources.file(path)?.facts.steps : undefined;
  for (const step of steps ?? []) walk(step, (code) => void found.push(...pick(code)));
  return found;
}

function modulesIn(code: Code): string[] {
  const [call] = code.kind === 'chain' ? code.links : [];
  if (call?.name !== 'devise' || !call.args) return [];
  const providers = symbolsOf(entry(call.args, 'omniauth_providers')?.value);
  return [...call.args.flatMap(symbolsOf), ...providers.map((provider) => `provider:${provider}`)];
}

function signOutVerbsIn(code: Code): string[] {
  if (code.kind !== 'assignment' || code.target.kind !== 'chain') return [];
  return code.target.links.at(-1)?.name === 'sign_out_via' ? symbolsOf(code.value) : [];
}

export function readDeviseSetup(sources: Sources, folder: string): DeviseSetup {
  return {
    modulesOf: (model) => gather(sources, `${folder}app/models/${pathOfConstant(model)}.rb`, modulesIn),
    signOutVerbs: gather(sources, `${folder}config/initializers/devise.rb`, signOutVerbsIn),
  };
}
