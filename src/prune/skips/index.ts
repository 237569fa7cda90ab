/**
 * Whether a test is skipped beyond doubt. A status of `skipped` is not enough for an unattended deletion: it also
 * covers worked-out constants, late skips, filtered hooks and parents that a child overrides.
 */
import type { CodeFile } from '../../languages/contract/names.js';
import { collect } from '../../link/declarations/collect.js';
import { type Found, type FoundTest, type Group, groupsAround } from '../../link/declarations/found.js';
import type { Linker } from '../../link/linker.js';
import { typeMember } from '../../link/names/types.js';
import type { BrowserTest } from '../reading.js';
import { declaredSkip, mayOverrideSkip, type Skip } from './declared.js';
import { hookSkip, includedHookSkip, openingSkip } from './statements.js';

export type { Skip };

const collected = new WeakMap<CodeFile, Found>();

export function skipOf(linker: Linker, { file, test }: BrowserTest): Skip | undefined {
  const code = linker.sources.parse(file.path);
  if (!collected.has(code)) collected.set(code, collect(linker, code));
  const found = collected.get(code)?.tests.find(({ declaration }) => declaration.nameStart === test.nameStart);
  const replacesAnother = file.shadowed.some(({ replacementStart }) => replacementStart === test.nameStart);
  // Deleting such a method would bring the other one to life.
  if (!found || replacesAnother || overridesInherited(linker, found)) return undefined;

  const own = declaredSkip(code, found, found.declaration.marks, found.declaration.framework);
  // After a syntax error, a group may seem to hold tests that it does not.
  const groups = code.facts.syntaxErrors.length > 0 ? [] : groupsAround(found.group).toReversed();
  const skips = [
    own && { ...own, how: `\`${own.how}\`` },
    found.scope && openingSkip(linker, found.scope),
    ...groups.flatMap((group, depth) => [
      inherited(code, found, group, groups.slice(0, depth)),
      hookSkip(linker, code, group),
    ]),
    groups.length > 0 && found.scope ? includedHookSkip(linker, found.scope) : undefined,
  ].filter((skip) => skip !== undefined);
  return skips.find(({ message }) => message) ?? skips[0];
}

function inherited(code: CodeFile, test: FoundTest, group: Group, between: Group[]): Skip | undefined {
  const skip = declaredSkip(code, group, group.marks, test.declaration.framework);
  if (!skip || mayOverrideSkip(code, group, [test, ...between])) return undefined;
  const where = group.declaration ? `the group "${group.declaration.name}"` : 'the file';
  return { ...skip, how: `\`${skip.how}\` on ${where}` };
}

function overridesInherited({ names }: Linker, { group, scope }: FoundTest): boolean {
  const name = scope?.owner?.name;
  return Boolean(name && group.type && typeMember(names, names.ancestry(group.type).types.slice(1), name));
}
