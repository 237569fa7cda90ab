/**
 * Whether a test is skipped beyond doubt. A status of `skipped` is not enough for an unattended deletion: it also
 * covers worked-out constants, late skips, filtered hooks and parents that a child overrides.
 */
import type { CodeFile } from '../../../analysis/languages/contract/names.js';
import { collect } from '../../../analysis/link/declarations/collect.js';
import { type Found, type FoundTest, type Group, groupsAround } from '../../../analysis/link/declarations/found.js';
import type { Linker } from '../../../analysis/link/linker.js';
import { typeMember } from '../../../analysis/link/names/types.js';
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
  const groups = code.facts.syntaxErrors.length > 0 ? [] : groupsOver(code, found.group);
  // In the order that the runner meets them.
  const skips = [
    own && { ...own, how: `\`${own.how}\`` },
    ...groups.map((group, depth) => inherited(code, found, group, groups.slice(0, depth))),
    ...groups.toReversed().map((group) => hookSkip(linker, code, group)),
    groups.length > 0 && found.scope ? includedHookSkip(linker, found.scope, groups.at(-1)!) : undefined,
    found.scope && openingSkip(linker, found.scope),
  ].filter((skip) => skip !== undefined);
  return skips.find(({ message }) => message) ?? skips[0];
}

/** From the inside out. A class, or an `RSpec.shared_examples`, takes nothing from the groups that it is written in. */
function groupsOver(code: CodeFile, innermost: Group): Group[] {
  const groups = groupsAround(innermost).toReversed();
  const last = groups.findIndex(
    ({ type, start }) => type || /^(?:::)?RSpec\.shared_/.test(code.text.slice(start, start + 20)),
  );
  return last < 0 ? groups : groups.slice(0, last + 1);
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
