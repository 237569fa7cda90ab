/** What Swift Testing collects, and its traits. */
import type { Chain, Code, Routine, TypeDefinition } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { entry, positional } from '../../../model/traverse.js';
import type { Declaration, Site } from '../contract/conventions.js';
import { mark } from '../contract/terms.js';

function attribute({ annotations }: Routine | TypeDefinition, name: string): Chain | undefined {
  return annotations.find(
    ({ links }) => links.at(-1)?.name === name && (links.length === 1 || links[0]?.name === 'Testing'),
  );
}

function lastName({ links }: Chain): string {
  return links.at(-1)?.name.replace('.', '') ?? '';
}

function marksOfTrait(trait: Code): Mark[] {
  if (trait.kind !== 'chain') return [];
  const name = lastName(trait);
  const args = trait.links.at(-1)?.args ?? [];
  if (name === 'tags') return args.flatMap((tag) => (tag.kind === 'chain' ? mark(tag, 'tag', lastName(tag)) : []));
  if (name !== 'disabled' && name !== 'enabled') return [];
  const comment = args.find((given) => given.kind === 'literal');
  const reason = comment && String(comment.value).trim();
  const condition = entry(args, 'if')?.value ?? args.find((given) => given.kind === 'routine');
  if (condition && condition.kind !== 'literal') return [mark(trait, 'conditional-skip', reason)];
  return (condition?.value ?? true) === (name === 'disabled') ? [mark(trait, 'skip', reason)] : [];
}

function marksOf(annotation: Chain | undefined): Mark[] {
  return positional(annotation?.links.at(-1)).flatMap(marksOfTrait);
}

export function holdsTests({ steps }: TypeDefinition): boolean {
  return steps.some((step) => step.kind === 'routine' && attribute(step, 'Test'));
}

export function suiteDeclaration(type: TypeDefinition): Declaration | undefined {
  const annotation = attribute(type, 'Suite');
  if (!annotation && !holdsTests(type)) return undefined;
  return { role: 'suite', name: type.name, nameStart: type.nameStart, marks: marksOf(annotation) };
}

export function functionDeclaration(routine: Routine, { scope }: Site): Declaration | undefined {
  const { name = '', nameStart } = routine;
  const annotation = attribute(routine, 'Test');
  if (annotation) return { role: 'test', name, nameStart, marks: marksOf(annotation), framework: 'swift-testing' };
  if ((name !== 'init' && name !== 'deinit') || scope.owner?.kind !== 'type' || !holdsTests(scope.owner))
    return undefined;
  return { role: name === 'init' ? 'before-each' : 'after-each', name, nameStart, marks: [] };
}
