/** Whether a double lies on the path of the real code that a test runs. */
import type { CodeFile } from '../../languages/contract/names.js';
import { contains } from '../../../model/traverse.js';
import { spell } from '../behaviour/trait-terms.js';
import type { Linker } from '../linker.js';
import { familyOfImports, familyOfName } from './families.js';
import { keyOf, startsWith } from './keys.js';
import type { LiveDouble } from './live.js';
import { sourcesOf } from './production.js';
import type { Timeline } from './timeline.js';

/** Enough for a subject and what it imports. Beyond them, the path is not seen. */
const MOST_FILES = 12;

/** The production files that the test calls into, then those that they import. */
function filesReached(timeline: Timeline): CodeFile[] {
  const { sources } = timeline.linker;
  const called = timeline.steps.filter((step) => timeline.isReal(step)).flatMap((step) => sourcesOf(timeline, step));
  const files = new Set(called.map(({ file }) => file));
  for (const file of files) {
    for (const { module } of file.imports) {
      if (files.size >= MOST_FILES) break;
      const [path] = sources.frontEnd(file).naming.moduleFiles(module, undefined, file, sources);
      const imported = path && sources.layout.roleOf(path) === 'source' ? sources.file(path) : undefined;
      if (imported) files.add(imported);
    }
  }
  return [...files];
}

function refersTo(linker: Linker, file: CodeFile, { use, key }: LiveDouble): boolean {
  const { libraries } = linker.sources.frontEnd(file);
  // An interceptor replaces every client of its family.
  const modules = file.imports.map(({ module }) => module);
  if (use.family && modules.some((module) => familyOfImports([module], libraries) === use.family)) return true;
  if (file.imports.some((one) => startsWith(keyOf(linker, one, file.scope), key))) return true;
  if (use.does === 'create' && use.type && file.text.includes(use.type)) return true;
  return file.scope.steps.some((step) =>
    contains(step, (code) => {
      if (code.kind !== 'chain') return false;
      if (use.family) return familyOfName(spell(code), libraries) === use.family;
      const end = code.links.findIndex(({ name }) => name === key.at(-1)) + 1;
      if (end === 0) return false;
      // A patch may name the module that uses the member before it, and a global needs no owner.
      const owner = code.links[end - 2]?.name;
      return owner ? owner === key.at(-2) : code.links[0]?.args !== undefined;
    }),
  );
}

/** Whether the test gives the double's object to a call that is not the mocking library's. */
function isHandedOver({ linker, setUpSteps, steps }: Timeline, { key }: LiveDouble): boolean {
  return [...setUpSteps, ...steps].some(
    ({ code, scope, uses }) =>
      uses.length === 0 &&
      code.kind === 'chain' &&
      code.links.some(({ args }) =>
        args?.some((given) =>
          contains(given, (part) => part.kind === 'chain' && startsWith(keyOf(linker, part, scope), key.slice(0, 1))),
        ),
      ),
  );
}

export function pathSearch(timeline: Timeline, drivesApplication: boolean): (live: LiveDouble) => boolean {
  let files: CodeFile[] | undefined;
  return (live) =>
    (drivesApplication && live.address !== undefined) ||
    isHandedOver(timeline, live) ||
    (files ??= filesReached(timeline)).some((file) => refersTo(timeline.linker, file, live));
}
