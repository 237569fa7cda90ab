/** Cypress's custom commands, which are helpers that no test imports. */
import type { Code } from '../../../model/code.js';
import { groupBy } from '../../../model/group.js';
import { walk } from '../../../model/traverse.js';
import { type Kept, remembered } from '../contract/memo.js';
import type { CodeFile, Repository, Resolver, Scope, Target } from '../contract/names.js';

interface Command {
  name: string;
  body: Code;
  scope: Scope;
}

const ADDITION = /^Cypress\.Commands\.add(?:All|Query)?$/;
const indexes = new WeakMap<Repository, Kept<Map<string, Command[]>>>();

function commandsIn({ facts, scope }: CodeFile): Command[] {
  const commands: Command[] = [];
  for (const step of facts.steps) {
    walk(step, (code) => {
      if (code.kind !== 'chain' || !ADDITION.test(code.links.map((link) => link.name).join('.'))) return;
      const args = code.links.at(-1)?.args ?? [];
      const body = args.at(-1);
      if (args[0]?.kind === 'literal' && body) commands.push({ name: String(args[0].value), body, scope });
      for (const item of body?.kind === 'collection' ? body.items : []) {
        if (item.kind === 'labelled') commands.push({ name: item.label, body: item.value, scope });
      }
    });
  }
  return commands;
}

export function cypressCommand(owner: string, name: string, scope: Scope, resolver: Resolver): Target | undefined {
  if (owner !== 'cy' && !owner.startsWith('cy.')) return undefined;
  const { repository } = resolver;
  const commands = remembered(indexes, repository, () => {
    const files = repository.testFilesMentioning('Commands', scope.file).flatMap((path) => repository.file(path) ?? []);
    return groupBy(files.flatMap(commandsIn), (command) => command.name);
  });
  const scopes = (commands.get(name) ?? [])
    .map((command) => resolver.target(command.body, command.scope))
    .flatMap((target) => (target.kind === 'routine' ? target.scopes : []));
  return scopes.length > 0 ? { kind: 'routine', scopes } : undefined;
}
