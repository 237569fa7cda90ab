import { join, resolve } from 'node:path';
import type { Layout } from '../../../model/layout.js';
import type { RunFault } from '../../../model/results.js';
import type { Adapter, Collected, Launch, Plan, Suite } from '../../adapter.js';
import { filesIn, noteFault, readReports, watchFiles } from '../../reports.js';
import { buildSuites, wrapperOf } from '../builds.js';
import { shuffleProperties, withPlaces } from '../places.js';
import { valuesIn } from './pom.js';
import { reactorOf } from './reactor.js';
import { selecting } from './select.js';

const JACOCO = 'org.jacoco:jacoco-maven-plugin';
const NO_JACOCO = `No coverage: add the plugin ${JACOCO} to <build><plugins> in pom.xml.`;
const COMPILE_ERROR =
  /^\[ERROR\] (?:file:\/\/)?(?<file>.+?\.(?:java|kt)): ?[[(]?(?<line>\d+)(?:[,:] ?\d+)?[\])]? (?<message>.+)/;
const BUILD_ERROR =
  /^\[(?:ERROR|FATAL)\] (?<message>Failed to execute goal .+|Non-\w+ .*POM.+|Plugin .+ could not be resolved.+)/;
/** Maven ends the text of a failed goal with a link to its help. */
const HELP_LINK = /-> \[Help \d+\]/;
const MAX_MESSAGE = 2000;
/** An old Surefire that ignores failures ignores a crash too, and only prints it. */
const CRASH = /^\[ERROR\] (?<message>The forked VM terminated .+|There was (?:a timeout|an error) in the fork.*)/;

/** The folders in which a module's plugins write: their defaults, and what the poms set. */
function outputFolders(module: string, poms: string, tag: string, byDefault: string[]): string[] {
  const set = valuesIn(poms, tag).map((folder) =>
    folder.replace(/\$\{(?:project\.)?basedir\}/, '.').replace('${project.build.directory}', 'target'),
  );
  return [...new Set([...byDefault, ...set].map((folder) => resolve(module, folder)))];
}

function goals(goal: string, poms: string, { coverage, scratch }: Launch): string[] {
  if (!coverage || !poms.includes('jacoco-maven-plugin')) return [goal];
  // JaCoCo appends to its data file, so it gets a new one. A second agent would crash the JVM.
  const data = join(scratch, 'jacoco.exec');
  const hasAgent = valuesIn(poms.replace(/<profiles>[^]*?<\/profiles>/g, ''), 'goal').includes('prepare-agent');
  const agent = hasAgent ? [] : [`${JACOCO}:prepare-agent`];
  return [`-Djacoco.destFile=${data}`, `-Djacoco.dataFile=${data}`, ...agent, goal, `${JACOCO}:report`];
}

function order(seed: number | undefined): string[] {
  if (seed === undefined) return [];
  const properties = {
    'surefire.runOrder': 'random',
    'surefire.runOrder.random.seed': seed,
    ...shuffleProperties(seed),
  };
  return Object.entries(properties).map(([name, value]) => `-D${name}=${value}`);
}

function plan({ project, testFiles }: Suite, launch: Launch): Plan {
  const { layout, coverage, seed, only } = launch;
  const { goal, flags } = only ? selecting(layout, only) : { goal: 'test', flags: [] };
  const modules = reactorOf(layout, project.directory);
  const poms = modules.map(({ code }) => code).join('\n');
  const watch = (tag: string, byDefault: string[], name: RegExp): (() => string[]) => {
    const folders = modules.flatMap(({ folder }) => outputFolders(join(layout.root, folder), poms, tag, byDefault));
    return watchFiles(() => [...new Set(folders)].flatMap((folder) => filesIn(folder, name)));
  };
  const newReports = watch(
    'reportsDirectory',
    ['target/surefire-reports', 'target/failsafe-reports'],
    /^TEST-.*\.xml$/,
  );
  const newCoverage = watch('outputDirectory', ['target/site/jacoco'], /^jacoco\.xml$/);
  const faults: RunFault[] = [];
  const buildErrors: RunFault[] = [];
  let testsRan = false;
  let unfinished: RunFault | undefined;
  return {
    command: [
      ...(wrapperOf(layout, project.directory, 'mvnw', 'mvnw.cmd') ?? ['mvn']),
      '--batch-mode',
      '--fail-at-end',
      // Otherwise the modules that depend on one with a failed test are skipped.
      '-Dmaven.test.failure.ignore=true',
      ...order(seed),
      ...flags,
      ...goals(goal, poms, launch),
      ...(launch.args ?? []),
    ],
    install: 'Maven and a JDK',
    warnings: coverage && !poms.includes('jacoco-maven-plugin') ? [NO_JACOCO] : [],
    onLine(line): void {
      testsRan ||= /^(?:\[\w+\] )?Tests run: [1-9]/.test(line);
      noteFault(buildErrors, COMPILE_ERROR, line);
      const repeats = line.includes('Compilation failure') && buildErrors.some(({ file }) => file !== null);
      if (unfinished && line.startsWith('[ERROR] ') && unfinished.message.length < MAX_MESSAGE) {
        unfinished.message =
          `${unfinished.message.trimEnd()}\n${line.slice('[ERROR] '.length).replace(HELP_LINK, '')}`.trimEnd();
      }
      const known = buildErrors.length;
      if (!repeats) noteFault(buildErrors, BUILD_ERROR, line);
      // The cause of a goal that ends in a colon is on the next lines.
      if (line.trimEnd().endsWith(':')) unfinished ??= buildErrors[known];
      if (HELP_LINK.test(line)) unfinished = undefined;
      noteFault(faults, CRASH, line);
    },
    async collect(ending): Promise<Collected> {
      const read = await readReports(newReports(), ending);
      if (testsRan && read.tests.length === 0 && !ending.cutShort) {
        const message = 'Tests ran, but Surefire wrote no XML report in target/surefire-reports.';
        faults.push({ name: 'No report', message, file: null, line: null });
      }
      return {
        tests: withPlaces(read.tests, layout, testFiles),
        // In a build that succeeded, such lines were printed by a test.
        faults: [...(ending.exitCode === 0 ? [] : buildErrors), ...faults, ...read.faults],
        noTests: ending.exitCode === 0 && read.tests.length === 0 && faults.length === 0,
        coverageFiles: coverage ? newCoverage() : [],
      };
    },
  };
}

export const maven: Adapter = { runner: 'maven', suitesIn: (layout: Layout) => buildSuites(layout, 'maven'), plan };
