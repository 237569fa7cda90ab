/** Tests that `cargo test` never builds or never calls. */
import type { Code, Routine } from '../../../model/code.js';
import type { Omission } from '../../../model/tests.js';
import type { Site } from '../contract/conventions.js';
import type { CodeFile, Resolver } from '../contract/names.js';
import { isOrphan, looksChecked } from '../contract/orphans.js';
import { attributesOf, isTestAttribute } from './attributes.js';
import { isTestOnly, undeclaredModule } from './module-files.js';

function isTest(code: Code): boolean {
  return code.kind === 'routine' && attributesOf(code.annotations).some(({ path }) => isTestAttribute(path));
}

/** Any other attribute or macro may register the function, or say that it is unused on purpose. */
function hasOnlyTestOptions({ annotations }: Routine): boolean {
  return annotations.every(({ links }) => /^@(?:should_panic|ignore|cfg)$/.test(links[0]?.name ?? ''));
}

function isBuiltForTests(routine: Routine, { scope: { owner, file }, resolver }: Site): boolean {
  if (file.role === 'test' || [routine, owner].some((item) => item?.modifiers.includes('test-only'))) return true;
  return isTestOnly(file.path, resolver.repository);
}

export function uncollectedRoutine(routine: Routine, site: Site): Omission | undefined {
  const { name = '', parameters, returnType, modifiers, start, nameStart } = routine;
  const { owner, file, steps } = site.scope;
  if (parameters.length > 0 || /^_|^main$|[$!]/.test(name) || modifiers.includes('bounded')) return undefined;
  if ((returnType && !returnType.endsWith('Result')) || !hasOnlyTestOptions(routine)) return undefined;
  if ((owner && !owner.modifiers.includes('module')) || !isBuiltForTests(routine, site)) return undefined;
  // What is public or `extern` may be called from anywhere.
  if (/\b(?:pub|extern|const)\b/.test(file.text.slice(start, nameStart))) return undefined;
  if (/allow\((?:[\w:]+,\s*)*(?:dead_code|unused)\b/.test(file.text.slice(0, steps[0]?.start))) return undefined;
  if (!name.startsWith('test') && !steps.some(isTest)) return undefined;
  const panics = attributesOf(routine.annotations).some(({ path }) => path === 'should_panic');
  if (!(panics || looksChecked(routine)) || !isOrphan(routine, site)) return undefined;
  const attribute = modifiers.includes('async') ? "its runtime's test attribute" : '`#[test]`';
  return { why: 'it has no test attribute, and nothing calls it', fix: `Put ${attribute} on it.` };
}

export function uncollectedFile({ path }: CodeFile, { repository }: Resolver): Omission | undefined {
  const lost = undeclaredModule(path, repository);
  return (
    lost && {
      why: `no \`mod ${lost.name};\` makes its file part of the crate`,
      fix: `Add \`mod ${lost.name};\` to ${lost.parent}.`,
    }
  );
}
