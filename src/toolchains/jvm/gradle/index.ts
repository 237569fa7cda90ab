import { join } from 'node:path';
import { exists } from '../../../host/exists.js';
import { writeScratch } from '../../../host/scratch.js';
import type { Layout } from '../../../model/layout.js';
import type { ResultSet, RunFault, TestResult } from '../../../model/results.js';
import type { Adapter, Collected, Ending, Launch, Plan, Suite } from '../../adapter.js';
import { filesIn, noteFault, readJsonLines, readReports } from '../../reports.js';
import { buildSuites, wrapperOf } from '../builds.js';
import { shuffleProperties, withPlaces } from '../places.js';
import { INIT_SCRIPT } from './init-script.js';
import { selecting } from './select.js';

const NO_PROVIDER = 'No coverage: apply the Gradle plugin `jacoco` or `org.jetbrains.kotlinx.kover`.';
const JAVA_ERROR = /^\s*(?<file>\S.*?\.java):(?<line>\d+): error: (?<message>.+)/;
const KOTLIN_ERROR = /^e: (?:file:\/\/)?(?<file>.+?\.kts?):(?: \()?(?<line>\d+)(?:[:,] ?\d+)?(?:\):)? (?<message>.+)/;

/** Gradle writes a task's XML when the task ends. Until then there is only what our listener noted. */
async function readTasks(scratch: string, ending: Ending): Promise<ResultSet> {
  const sets: ResultSet[] = [];
  for (const log of filesIn(scratch, /^\d+\.jsonl$/)) {
    const reports = ending.cutShort ? [] : filesIn(log.replace(/\.jsonl$/, ''), /\.xml$/);
    sets.push(
      reports.length > 0 ? await readReports(reports, ending) : { tests: readJsonLines<TestResult>(log), faults: [] },
    );
  }
  return { tests: sets.flatMap(({ tests }) => tests), faults: sets.flatMap(({ faults }) => faults) };
}

/** Failed tests do not fail this build, so whatever went wrong is a fault. */
function buildFailures(tail: string, compileErrors: RunFault[]): RunFault[] {
  return [...tail.matchAll(/^\* What went wrong:\r?\n([^]*?)\s*^\* Try:/gm)]
    .map(([, message = '']) => ({ name: 'Build failed', message, file: null, line: null }))
    .filter(({ message }) => compileErrors.length === 0 || !/Compilation (?:failed|error)/.test(message));
}

function plan({ project, testFiles }: Suite, { layout, scratch, coverage, seed, only, args = [] }: Launch): Plan {
  const script = join(scratch, 'testworth.gradle');
  const coverageList = join(scratch, 'coverage.jsonl');
  const compileErrors: RunFault[] = [];
  return {
    command: [
      ...(wrapperOf(layout, project.directory, 'gradlew', 'gradlew.bat') ?? ['gradle']),
      '--no-daemon',
      '--continue',
      '--console=plain',
      '--no-configure-on-demand',
      // As properties, these mean nothing to a Gradle too old for them.
      '-Dorg.gradle.configuration-cache=false',
      '-Dorg.gradle.isolated-projects=false',
      // Its name before Gradle 9.7.
      '-Dorg.gradle.unsafe.isolated-projects=false',
      // Kotlin's compiler has a daemon of its own.
      '-Pkotlin.compiler.execution.strategy=in-process',
      '--init-script',
      script,
      ':testworthTest',
      ...args,
    ],
    install: 'Gradle and a JDK',
    prepare(): void {
      const systemProperties = seed === undefined ? {} : shuffleProperties(seed);
      writeScratch(script, INIT_SCRIPT);
      writeScratch(
        join(scratch, 'settings.json'),
        JSON.stringify({ coverage, systemProperties, only: only && selecting(layout, only) }),
      );
    },
    onLine(line): void {
      noteFault(compileErrors, JAVA_ERROR, line);
      noteFault(compileErrors, KOTLIN_ERROR, line);
    },
    async collect(ending): Promise<Collected> {
      const { tests, faults } = await readTasks(scratch, ending);
      const built = ending.exitCode === 0;
      return {
        tests: withPlaces(tests, layout, testFiles),
        faults: built ? faults : [...compileErrors, ...buildFailures(ending.tail, compileErrors), ...faults],
        noTests: built && tests.length === 0,
        coverageFiles: readJsonLines<string>(coverageList),
        warnings: coverage && built && !exists(coverageList) ? [NO_PROVIDER] : [],
      };
    },
  };
}

export const gradle: Adapter = { runner: 'gradle', suitesIn: (layout: Layout) => buildSuites(layout, 'gradle'), plan };
