/** Quick's example groups, examples and hooks. */
import type { Mark } from '../../../model/tests.js';
import { callbackOf, unlabelled } from '../../../model/traverse.js';
import type { Declaration, Role } from '../contract/conventions.js';
import type { Call } from '../contract/names.js';
import { mark, titleOf } from '../contract/terms.js';

const DSL = /^(?:Quick\.|this\.|Self\.)?(?:([fx]?)(describe|context|it|itBehavesLike)|(\w+))\(\)$/;
const ROLES = new Map<string, Role>([
  ['describe', 'suite'],
  ['context', 'suite'],
  ['sharedExamples', 'suite'],
  // Shared examples count where they are declared, so a use of them only carries a mark.
  ['itBehavesLike', 'suite'],
  ['it', 'test'],
  ['pending', 'test'],
  ['beforeEach', 'before-each'],
  ['justBeforeEach', 'before-each'],
  ['afterEach', 'after-each'],
  ['aroundEach', 'after-each'],
  ['beforeSuite', 'before-all'],
  ['afterSuite', 'after-all'],
]);

export function quickDeclaration(call: Call): Declaration | undefined {
  const [, prefix, markable, plain] = DSL.exec(call.path) ?? [];
  const word = markable ?? plain ?? '';
  const role = ROLES.get(word);
  const link = call.chain.links.at(-1);
  if (!role || !link || !call.scope.file.frameworks.includes('quick')) return undefined;
  const isUse = word === 'itBehavesLike';
  const [title] = link.args ?? [];
  if (!title || (isUse && !prefix)) return undefined;
  const at = { start: link.start, end: link.start + link.name.length };
  const marks: Mark[] = [];
  if (prefix === 'f') marks.push({ ...mark(at, 'focus'), undo: { start: at.start, end: at.start + 1, text: '' } });
  if (prefix === 'x' || word === 'pending') marks.push(mark(at, 'skip'));
  const isTitled = role === 'test' || role === 'suite';
  const last = link.args?.at(-1);
  const body = callbackOf(link) ?? (last && (last !== title || !isTitled) ? unlabelled(last) : undefined);
  if (!body && !isUse) return undefined;
  const name = isTitled ? titleOf(title, call) : word;
  return { role, name, nameStart: title.start, marks, body: isUse ? undefined : body, framework: 'quick' };
}
