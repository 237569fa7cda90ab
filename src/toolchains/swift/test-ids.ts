/** `list` names a test for people. A selector also needs its argument labels, tags and every type around it. */
import { groupBy } from '../../model/group.js';
import { type Layout, parseAnew } from '../../model/layout.js';
import { memoised } from '../../model/memo.js';
import type { SyntaxNode } from '../../analysis/syntax/tree.js';
import type { SelectedTest } from '../adapter.js';
import { reading, wholeText } from '../read.js';
import type { TestId } from './selection.js';
import { parseSwift } from './syntax.js';

type Named = Pick<SelectedTest, 'name' | 'suite' | 'framework'>;

interface Declared {
  types: string[];
  tags: string[];
  /** Of a function. */
  signature?: string;
}

function attributesOf(node: SyntaxNode): string[] {
  return [...node.childrenOf('attribute'), ...(node.child('modifiers')?.childrenOf('attribute') ?? [])].map(
    ({ text }) => text,
  );
}

function tagsOf(node: SyntaxNode): string[] {
  const lists = attributesOf(node).flatMap((text) => text.match(/(?<=\.tags\()[^)]*/g) ?? []);
  return lists.flatMap((list) => list.match(/\b\w+(?=`?\s*(?:,|$))/g) ?? []);
}

/** Backticks belong to a name only where it is no identifier without them. */
function spelled(name: SyntaxNode | undefined): string {
  return name?.text.replace(/^`(\w+)`$/, '$1') ?? '';
}

function declaredIn(node: SyntaxNode, types: string[]): Declared[] {
  if (node.kind === 'function_declaration') {
    if (!attributesOf(node).some((text) => /^@(?:Testing\.)?Test\b/.test(text))) return [];
    const labels = node.childrenOf('parameter').map((each) => `${spelled(each.child('simple_identifier'))}:`);
    return [
      { types, tags: tagsOf(node), signature: `${spelled(node.child('simple_identifier'))}(${labels.join('')})` },
    ];
  }
  if (node.kind !== 'class_declaration') return node.children.flatMap((child) => declaredIn(child, types));
  const name = node.child('type_identifier', 'user_type');
  const inside = [...types, ...(name?.kind === 'user_type' ? name.childrenOf('type_identifier') : [name]).map(spelled)];
  return [{ types: inside, tags: tagsOf(node) }, ...node.children.flatMap((child) => declaredIn(child, inside))];
}

/** A plan asks about each file several times. */
const declaredInFile = memoised((layout: Layout, file: string): Declared[] => {
  const text = reading(layout, file, wholeText);
  return (layout.parsed ?? parseAnew)('swift tests', text, () => declaredIn(parseSwift(text), []));
});

function isSwiftTesting({ framework }: Named): boolean {
  return framework === 'swift-testing';
}

function idOf(file: string, test: Named): TestId {
  if (isSwiftTesting(test))
    return { file, style: 'swift-testing', types: test.suite, signature: `${test.name}()`, tags: [] };
  const isExample = test.framework === 'quick';
  const types = isExample ? test.suite.slice(0, 1) : test.suite.slice(-1);
  return { file, style: 'xctest', types, signature: isExample ? null : `${test.name}()`, tags: [] };
}

/** `files` are those of one target, since a suite's tags reach its extensions in the others. */
export function testIdsOf(layout: Layout, files: readonly { file: string; tests: readonly Named[] }[]): TestId[] {
  const declared = files.map(({ file, tests }) => (tests.some(isSwiftTesting) ? declaredInFile(layout, file) : []));
  const suites = groupBy(
    declared.flat().filter(({ signature }) => !signature),
    ({ types }) => types.join('/'),
  );
  const inheritedTags = (types: string[]): string[] =>
    types.flatMap((_, depth) => suites.get(types.slice(0, depth + 1).join('/')) ?? []).flatMap(({ tags }) => tags);

  return files.flatMap(({ file, tests }, index) => {
    // `list` reads through syntax that the grammar fails on, so it knows of more, and the grammar can make some up.
    const isSame = ({ name, suite }: Named, { types, signature }: Declared): boolean =>
      (signature?.replaceAll('`', '').startsWith(`${name.replaceAll('`', '')}(`) ?? false) &&
      (types.length > 0 || suite.length === 0);
    const found = (declared[index] ?? []).filter((each) => tests.some((test) => isSame(test, each)));
    const functions = found.map(({ types, tags, signature }): TestId => ({
      file,
      style: 'swift-testing',
      types,
      signature: signature!,
      tags: [...tags, ...inheritedTags(types)],
    }));
    const others = tests
      .filter((test) => !isSwiftTesting(test) || !found.some((each) => isSame(test, each)))
      .map((test) => idOf(file, test));
    return [...others.filter(({ style, types }) => style !== 'xctest' || types.length > 0), ...functions];
  });
}
