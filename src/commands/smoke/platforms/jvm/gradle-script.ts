/** The init script that limits a Gradle build to a tier, and the suite class that it may name. */

export type Dsl = 'kotlin' | 'groovy';

/** What a task runs, by name patterns or by tags. */
export interface TaskFilter {
  /** Its path, or `:module:*` for every test task of a module. */
  task: string;
  by: 'name' | 'tag';
  values: string[];
}

function literal(text: string, dsl: Dsl): string {
  const escaped = text
    .replace(dsl === 'kotlin' ? /["\\$]/g : /['\\]/g, '\\$&')
    .replaceAll('\n', '\\n')
    .replaceAll('\r', '\\r');
  return dsl === 'kotlin' ? `"${escaped}"` : `'${escaped}'`;
}

function branch({ task, by, values }: TaskFilter, dsl: Dsl): string[] {
  const texts = values.map((value) => literal(value, dsl));
  const body =
    by === 'tag'
      ? [`${dsl === 'kotlin' ? '(this as Test).' : ''}useJUnitPlatform { includeTags(${texts.join(', ')}) }`]
      : [
          'filter.setIncludePatterns()',
          dsl === 'kotlin' ? 'listOf<String>(' : 'for (pattern in [',
          ...texts.map((text) => `    ${text},`),
          dsl === 'kotlin'
            ? ').forEach { filter.includeTestsMatching(it) }'
            : ']) filter.includeTestsMatching(pattern)',
        ];
  // Not every variant or target has each class.
  const lenient = `filter.${dsl === 'kotlin' ? 'isFailOnNoMatchingTests' : 'failOnNoMatchingTests'} = false`;
  const lines = [...body, ...(isWide(task) ? [lenient] : [])].map((line) => `    ${line}`);
  const key = literal(isWide(task) ? task.slice(0, -2) || ':' : task, dsl);
  return dsl === 'kotlin' ? [`${key} -> {`, ...lines, '}'] : [`case ${key}:`, ...lines, '    break'];
}

function isWide(task: string): boolean {
  return task.endsWith(':*');
}

function choice(subject: string, filters: readonly TaskFilter[], otherwise: string[], dsl: Dsl): string[] {
  if (filters.length === 0) return otherwise;
  const [first, ...rest] = otherwise;
  const last =
    dsl === 'kotlin' ? [`else -> ${first}`, ...rest] : ['default:', ...otherwise.map((line) => `    ${line}`)];
  const branches = [...filters.flatMap((filter) => branch(filter, dsl)), ...last];
  return [`${dsl === 'kotlin' ? 'when' : 'switch'} (${subject}) {`, ...branches.map((line) => `    ${line}`), '}'];
}

export function initScript(tier: string, filters: readonly TaskFilter[], dsl: Dsl): string {
  const byModule = choice(
    'project.path',
    filters.filter(({ task }) => isWide(task)),
    ['enabled = false'],
    dsl,
  );
  const lines = choice(
    'path',
    filters.filter(({ task }) => !isWide(task)),
    byModule,
    dsl,
  );
  return `// Written by testworth smoke. Pass it with --init-script to run ${tier} and the tiers before it.
// A test task that is not named here runs nothing. Included builds are left alone.
if (gradle.parent == null) gradle.projectsEvaluated {
    gradle.rootProject.allprojects {
        tasks.withType${dsl === 'kotlin' ? '<AbstractTestTask>()' : '(AbstractTestTask)'}.configureEach {
${lines.map((line) => `            ${line}`).join('\n')}
        }
    }
}
`;
}

export const SUITE_PACKAGE = 'smoke';

export function suiteClass(type: string, classes: readonly string[], isKotlin: boolean): string {
  const end = isKotlin ? '' : ';';
  const quoted = (part: string): string =>
    /^\w+$/.test(part) && !/^(?:in|is|as|fun|object|val|var|when)$/.test(part) ? part : `\`${part}\``;
  const members = classes.map((member) => {
    const parts = member.split(/[.$]/);
    return isKotlin ? `    ${parts.map(quoted).join('.')}::class` : `    ${parts.join('.')}.class`;
  });
  return `// Written by testworth smoke.
package ${SUITE_PACKAGE}${end}

import org.junit.runner.RunWith${end}
import org.junit.runners.Suite${end}

@RunWith(Suite${isKotlin ? '::' : '.'}class)
@Suite.SuiteClasses(${isKotlin ? '' : '{'}
${members.join(',\n')}
${isKotlin ? `)\nclass ${type}` : `})\npublic class ${type} {}`}
`;
}
