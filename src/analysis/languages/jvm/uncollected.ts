/** Tests that JUnit, TestNG or Maven never start. */
import type { Routine, TypeDefinition } from '../../../model/code.js';
import type { Omission } from '../../../model/tests.js';
import type { Site } from '../contract/conventions.js';
import type { CodeFile, Resolver } from '../contract/names.js';
import { isOrphan, looksChecked } from '../contract/orphans.js';
import { has, refusalOf } from './conventions.js';
import { returnsNothing } from './results.js';

const NAMED_AS_A_TEST = /^(?:test|tes[A-Z]|tset|Test|should|given|when)|Test$|[ _][sS]hould|\s/;
const NAMED_AS_A_HELPER =
  /^(?:assert|verify|check|expect|ensure|validate|set_?up|tear_?down|init|before|after|main$|run$|do[A-Z])/i;
const SWITCHED_OFF =
  /^(?:_|x+_?test|no_?test|dont|do_?not|disabled?|ignored?|skip|todo|broken|failing|pending|manual)/i;
/** Annotations that say nothing of who calls the method. */
const PASSIVE = /^(?:DisplayName|Tag|Timeout|Throws|Order|SneakyThrows)$/;

function couldBeATest(routine: Routine): boolean {
  return (
    routine.parameters.length === 0 &&
    !routine.receiver &&
    returnsNothing(routine) &&
    !has(routine, 'private', 'protected', 'static', 'override', 'open', 'constructor') &&
    routine.annotations.every(({ links }) => PASSIVE.test(links.at(-1)?.name ?? ''))
  );
}

function lacksAnnotation(routine: Routine, type: TypeDefinition, site: Site): Omission | undefined {
  const { name = '' } = routine;
  const { scope, suites, resolver } = site;
  const isNamedAsATest = NAMED_AS_A_TEST.test(name);
  if (!couldBeATest(routine) || (!isNamedAsATest && NAMED_AS_A_HELPER.test(name))) return undefined;
  const isSuite = suites.at(-1)?.nameStart === type.nameStart;
  const isLoneClass = !scope.parent?.owner && type.bases.length + type.annotations.length === 0;
  const isEmptySuite = isLoneClass && isNamedAsATest && /Tests?$/.test(type.name) && scope.file.role === 'test';
  if (!(isSuite || isEmptySuite) || !looksChecked(routine) || !isOrphan(routine, site)) return undefined;
  const { text, facts } = scope.file;
  const lead = facts.comments.findLast(({ end }) => end <= routine.start && !text.slice(end, routine.start).trim());
  const isCommentedOut = lead !== undefined && /@\w*(?:Test|Ignore|Disabled)\b/.test(text.slice(lead.start, lead.end));
  // A base class that cannot be read may find tests in its own way, or call this by its name.
  const mayBeCalled = resolver.ancestry(scope).external.some((base) => !base.endsWith('TestCase')) && !isNamedAsATest;
  return {
    why: isCommentedOut ? 'its `@Test` is commented out' : 'it has no `@Test`, and nothing calls it',
    fix: 'Add `@Test`, or delete it.',
    unsure: isCommentedOut || mayBeCalled || SWITCHED_OFF.test(name) || !isSuite,
  };
}

export function uncollectedRoutine(routine: Routine, site: Site): Omission | undefined {
  const { owner } = site.scope;
  if (owner?.kind !== 'type' || !owner.name || !routine.steps) return undefined;
  return refusalOf(routine, site) ?? lacksAnnotation(routine, owner, site);
}

/** Maven picks test classes by their names. Gradle looks inside every class. */
export function uncollectedFile(file: CodeFile, { repository }: Resolver): Omission | undefined {
  const module = /^(?:(.*)\/)?src\/test\/(?:java|kotlin)\//.exec(file.path);
  const project = repository.layout.projectOf(file.path);
  if (!module || project?.directory !== (module[1] ?? '')) return undefined;
  const { classNames: [pattern] = [], unreadParents = [] } = project.runnerSettings;
  const types = file.facts.steps.filter((step) => step.kind === 'type');
  const [first] = types;
  if (!pattern || !first || types.some((type) => new RegExp(pattern).test(type.name))) return undefined;
  if (types.some((type) => has(type, 'abstract', 'interface', 'open'))) return undefined;
  if (types.some(({ name }) => repository.testFilesMentioning(name, file).some((path) => path !== file.path)))
    return undefined;
  return {
    why: `Maven runs only classes named \`Test…\`, \`…Test\`, \`…Tests\` or \`…TestCase\`, and this is \`${first.name}\``,
    fix: 'End the name of the class with `Test`, or add it to the `includes` of Surefire.',
    unsure: unreadParents.length > 0 || /Manual|Bench|Perf|Stress|Demo|Example|Sample|Main|Generat/.test(first.name),
  };
}
