/** Functions that were meant as tests, and that XCTest or Swift Testing passes over. */
import type { Routine, TypeDefinition } from '../../../model/code.js';
import type { Omission } from '../../../model/tests.js';
import type { Site } from '../contract/conventions.js';
import { isOrphan, looksChecked } from '../contract/orphans.js';
import { holdsTests } from './swift-testing.js';
import { isTestCase } from './xctest.js';

const MISTYPED = /^(?:Test|TEST|tes|tets|tset|tst|tet|est|etst|ttest|teest)(?=[A-Z_])/;
const NAMED_AS_A_HELPER =
  /^(?:assert|verify|check|expect|ensure|validate|wait|set_?up|tear_?down|(?:de)?init|run|make|given|then)/i;
const SWITCHED_OFF =
  /^(?:_|x+_?test|no_?test|dont|do_?not|disabled?|ignored?|skip|todo|broken|failing|flaky|pending|manual)/i;

function has({ modifiers }: Routine | TypeDefinition, ...words: string[]): boolean {
  return words.some((word) => modifiers.includes(word));
}

function ofTestCase(method: Routine, type: TypeDefinition): Omission | undefined {
  const { name = '', returnType, parameters } = method;
  const isHidden = has(method, 'private', 'fileprivate');
  if (name.startsWith('test')) {
    // One that is hidden, stands in a base class or takes a `file:` may be an unused helper.
    const unsure =
      isHidden ||
      has(method, 'static', 'class') ||
      !holdsOtherTests(type, method) ||
      parameters.some((one) => /^(?:file|line)/.test(one.name));
    if (parameters.length > 0)
      return { why: 'XCTest passes over a method with parameters', fix: 'Take its parameters away.', unsure };
    if (returnType) return { why: 'XCTest passes over a method that returns a value', fix: 'Return nothing.', unsure };
    if (has(method, 'static', 'class'))
      return { why: 'XCTest runs only instance methods', fix: 'Make it an instance method.' };
    return {
      why: 'XCTest cannot see a private method',
      fix: `Remove \`private\` from ${isHidden ? 'it' : 'its extension'}.`,
    };
  }
  if (returnType || isHidden || has(method, 'static', 'class') || NAMED_AS_A_HELPER.test(name)) return undefined;
  if (type.name === 'XCTestCase') return undefined;
  return {
    why: 'its name does not start with `test`, and nothing calls it',
    fix: 'Start its name with `test`, or delete it.',
    unsure: !MISTYPED.test(name) && (SWITCHED_OFF.test(name) || !holdsOtherTests(type, method)),
  };
}

function holdsOtherTests({ steps }: TypeDefinition, method: Routine): boolean {
  return steps.some((step) => step !== method && step.kind === 'routine' && step.name?.startsWith('test'));
}

function omissionOf(method: Routine, type: TypeDefinition, { scope, resolver }: Site): Omission | undefined {
  const { name = '', returnType } = method;
  if (isTestCase(scope, resolver)) return ofTestCase(method, type);
  if (returnType || has(method, 'private', 'fileprivate', 'static') || NAMED_AS_A_HELPER.test(name)) return undefined;
  if (holdsTests(type)) {
    const { text, facts } = scope.file;
    const lead = facts.comments.findLast(({ end }) => end <= method.start && !text.slice(end, method.start).trim());
    const isCommentedOut = lead !== undefined && text.slice(lead.start, lead.end).includes('@Test');
    const unsure = isCommentedOut || SWITCHED_OFF.test(name);
    return { why: 'it has no `@Test`, and nothing calls it', fix: 'Add `@Test`, or delete it.', unsure };
  }
  const standsAlone = type.bases.length === 0 && !has(type, 'extension') && /Tests?$/.test(type.name);
  if (!standsAlone || !name.startsWith('test')) return undefined;
  return {
    why: `it has no \`@Test\`, and \`${type.name}\` is no subclass of \`XCTestCase\``,
    fix: 'Add `@Test`, or make its type a subclass of `XCTestCase`.',
  };
}

export function uncollectedMethod(method: Routine, site: Site): Omission | undefined {
  const { owner } = site.scope;
  if (owner?.kind !== 'type' || !has(method, 'func')) return undefined;
  if (method.parameters.length > 0 && !(method.name?.startsWith('test') && isTestCase(site.scope, site.resolver)))
    return undefined;
  const isOpenToOthers = method.annotations.some(
    ({ links }) => !/^(?:MainActor|available)$/.test(links[0]?.name ?? ''),
  );
  if (isOpenToOthers || has(method, 'override', 'generic', 'open', 'public')) return undefined;
  const omission = omissionOf(method, owner, site);
  // One that has a test's name and signature may check through helpers alone.
  const hasTheForm =
    /^test[A-Z_]/.test(method.name ?? '') &&
    method.parameters.length === 0 &&
    !method.returnType &&
    !has(method, 'static', 'class');
  const isMeant = looksChecked(method) || (hasTheForm && Boolean(method.steps?.length));
  return omission && isMeant && isOrphan(method, site) ? omission : undefined;
}
