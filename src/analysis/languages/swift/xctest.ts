/** What XCTest collects. */
import type { Routine, TypeDefinition } from '../../../model/code.js';
import type { Declaration, Role, Site } from '../contract/conventions.js';
import type { Resolver, Scope } from '../contract/names.js';
import { mark } from '../contract/terms.js';

/** XCTestCase, and the subclasses of it that libraries and Objective-C files declare. */
const TEST_CASE = /(?:TestCase|Tests?|TestBase|Spec)$/;
const DRIVES_AN_APP = /\bXCUIApplication\b/;

export function isTestCase(type: Scope, resolver: Resolver): boolean {
  const { types, external } = resolver.ancestry(type);
  // A base class is a project type where the project extends it.
  const extended = types.slice(1).filter(({ owner }) => {
    return owner?.modifiers.includes('extension') && /^(?:XCTestCase|QuickSpec|AsyncSpec)$/.test(owner.name ?? '');
  });
  const isClass = types.some(({ owner }) => owner?.name === type.owner?.name && owner?.modifiers.includes('class'));
  return isClass && (extended.length > 0 || external.some((base) => TEST_CASE.test(base)));
}

export function testCaseDeclaration(type: TypeDefinition, { scope, resolver }: Site): Declaration | undefined {
  const inside = scope.enter(type);
  if (!isTestCase(inside, resolver)) return undefined;
  const drives = resolver.ancestry(inside).types.some(({ file, owner }) => {
    return owner?.name !== 'XCTestCase' && DRIVES_AN_APP.test(file.text.slice(owner?.start, owner?.end));
  });
  return { role: 'suite', name: type.name, nameStart: type.nameStart, marks: drives ? [mark(type, 'tag', 'e2e')] : [] };
}

function isHidden({ modifiers }: Routine | TypeDefinition): boolean {
  return modifiers.some((word) => word === 'private' || word === 'fileprivate');
}

function roleOf(method: Routine, type: TypeDefinition): Role | undefined {
  const { name = '', modifiers, parameters, returnType, annotations } = method;
  const isStatic = modifiers.includes('static') || modifiers.includes('class');
  if (/^setUp(?:WithError)?$/.test(name)) return isStatic ? 'before-all' : 'before-each';
  if (/^tearDown(?:WithError)?$/.test(name)) return isStatic ? 'after-all' : 'after-each';
  if (!name.startsWith('test') || isStatic || parameters.length > 0 || returnType) return undefined;
  if (!modifiers.includes('func') || modifiers.includes('generic')) return undefined;
  const isExposed = annotations.some(({ links }) => links[0]?.name === 'objc');
  return isExposed || !(isHidden(method) || (type.modifiers.includes('extension') && isHidden(type)))
    ? 'test'
    : undefined;
}

export function methodDeclaration(method: Routine, { scope, resolver }: Site): Declaration | undefined {
  const role = scope.owner?.kind === 'type' ? roleOf(method, scope.owner) : undefined;
  if (!role || !isTestCase(scope, resolver)) return undefined;
  return { role, name: method.name ?? '', nameStart: method.nameStart, marks: [], framework: 'xctest' };
}
