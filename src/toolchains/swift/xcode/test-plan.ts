/** Reads .xctestplan files. A plan's environment can hold secrets, so no message here quotes from one. */
import { createHash } from 'node:crypto';
import { UnreadableError } from '../../../model/errors.js';
import type { Layout } from '../../../model/layout.js';
import { isObject, type JsonObject } from '../../../model/values.js';
import { nameOf } from '../../../model/paths.js';
import { reading, wholeText } from '../../read.js';
import type { TagFilter, Testable } from '../selection.js';

export interface TestPlan {
  path: string;
  name: string;
  testables: Testable[];
  configurations: JsonObject[];
  options: JsonObject;
  /** testworth wrote it. */
  isGenerated: boolean;
}

/** The UUID of a generated plan's configuration. It marks the plan, and writing it again changes nothing. */
export function configurationId(plan: string, index: number): string {
  const hex = createHash('sha256')
    .update(index === 0 ? plan : `${plan} ${index}`)
    .digest('hex')
    .toUpperCase();
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

function isText(value: unknown): value is string {
  return typeof value === 'string';
}

function listAt<Item>(owner: JsonObject, key: string, isItem: (value: unknown) => value is Item): Item[] {
  const value = owner[key] ?? [];
  if (Array.isArray(value) && value.every(isItem)) return value;
  throw new UnreadableError(`"${key}" is not a list of ${isItem === isText ? 'names' : 'objects'}`);
}

function leavesOf(node: JsonObject, path: string[]): string[][] {
  const functions = ['testFunctions', 'xctestMethods'].flatMap((key) => listAt(node, key, isText));
  const nested = ['suites', 'xctestClasses']
    .flatMap((key) => listAt(node, key, isObject))
    .flatMap((child) => {
      if (!isText(child.name)) throw new UnreadableError('a suite or class has no "name"');
      return leavesOf(child, [...path, child.name]);
    });
  const leaves = [...functions.map((name) => [...path, name]), ...nested];
  return leaves.length === 0 && path.length > 0 ? [path] : leaves;
}

function entriesAt(entry: JsonObject, key: string): string[][] {
  const value = entry[key];
  return isObject(value) ? leavesOf(value, []) : listAt(entry, key, isText).map((name) => name.split('/'));
}

function tagsAt(entry: JsonObject, key: string): TagFilter | undefined {
  const value = entry[key] ?? {};
  if (!isObject(value)) throw new UnreadableError(`"${key}" is not an object`);
  const tags = listAt(value, 'tags', isText);
  return tags.length > 0 ? { tags, mode: value.mode === 'or' ? 'or' : 'and' } : undefined;
}

function testableOf(entry: JsonObject): Testable {
  const { containerPath, identifier, name } = isObject(entry.target) ? entry.target : ({} as JsonObject);
  if (!isText(name)) throw new UnreadableError('an entry of "testTargets" names no target');
  const selected = entriesAt(entry, 'selectedTests');
  return {
    target: {
      containerPath: isText(containerPath) ? containerPath : '',
      identifier: isText(identifier) ? identifier : name,
      name,
    },
    enabled: entry.enabled !== false,
    selected: selected.length > 0 ? selected : undefined,
    skipped: entriesAt(entry, 'skippedTests'),
    selectedTags: tagsAt(entry, 'selectedTags'),
    skippedTags: tagsAt(entry, 'skippedTags'),
    written: entry,
  };
}

/** The variables of the first configuration that is on, over those that all share. */
export function variablesOf({ options, configurations }: TestPlan): Map<string, string> {
  const first = configurations.find(({ enabled }) => enabled !== false)?.options;
  const entries = [options, first]
    .filter(isObject)
    .flatMap(({ environmentVariableEntries }) => environmentVariableEntries);
  return new Map(
    entries
      .filter(isObject)
      .flatMap(({ key, value, enabled }) =>
        isText(key) && enabled !== false ? [[key, isText(value) ? value : '']] : [],
      ),
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = / at position (\d+)(?: \(line.*)?$/.exec((error as Error).message)?.[1];
    const line = position === undefined ? '' : ` at line ${text.slice(0, Number(position)).split('\n').length}`;
    throw new UnreadableError(`it is not valid JSON${line}`);
  }
}

export function readTestPlan(layout: Layout, path: string): TestPlan {
  return reading(layout, path, (absolute) => {
    const plan = parseJson(wholeText(absolute));
    if (!isObject(plan) || !('testTargets' in plan)) throw new UnreadableError('it has no "testTargets"');
    const name = nameOf(path).replace(/\.xctestplan$/, '');
    const configurations = listAt(plan, 'configurations', isObject);
    return {
      path,
      name,
      testables: listAt(plan, 'testTargets', isObject).map(testableOf),
      configurations,
      options: isObject(plan.defaultOptions) ? plan.defaultOptions : {},
      isGenerated: configurations[0]?.id === configurationId(name, 0),
    };
  });
}
