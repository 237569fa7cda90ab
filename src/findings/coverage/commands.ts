/** How to make a coverage report that the audit then finds by itself. */
import type { Layout } from '../../model/layout.js';
import type { Project, StackId } from '../../model/project.js';
import { pathIn } from '../../model/paths.js';

const BY_FRAMEWORK = new Map([
  ['vitest', 'npx vitest run --coverage --coverage.reporter=lcov (needs @vitest/coverage-v8)'],
  ['jest', 'npx jest --coverage --coverageReporters=lcov'],
  ['node:test', 'npx c8 --reporter=lcov node --test'],
  ...['mocha', 'ava', 'jasmine', 'qunit', 'uvu'].map((it) => [it, `npx c8 --reporter=lcov ${it}`] as const),
  ['tap', 'npx tap --coverage-report=lcov, then pass .tap/report/lcov.info to --coverage-file'],
  ['bun:test', 'bun test --coverage --coverage-reporter=lcov'],
  ['deno', 'deno test --coverage=coverage && deno coverage --lcov --output=lcov.info coverage'],
  ['pytest', 'pytest --cov --cov-branch --cov-report=xml (needs pytest-cov)'],
  ['unittest', 'coverage run --branch -m unittest && coverage xml (needs coverage)'],
]);

const MAVEN = 'mvn org.jacoco:jacoco-maven-plugin:prepare-agent test org.jacoco:jacoco-maven-plugin:report';
const SIMPLECOV = "put require 'simplecov' and SimpleCov.start at the top of the test helper, and run the tests";

/** For stacks in which the build tool measures coverage, whatever the framework. */
const BY_STACK: Partial<Record<StackId, (has: (name: string) => boolean) => string>> = {
  go: () => 'go test -coverprofile=coverage.out ./...',
  rust: () => 'cargo llvm-cov --lcov --output-path lcov.info (needs cargo-llvm-cov)',
  dotnet: () => 'dotnet test --collect:"XPlat Code Coverage" (needs coverlet.collector)',
  ruby: () => SIMPLECOV,
  swift: (has) =>
    has('Package.swift')
      ? 'swift test --enable-code-coverage && cp "$(swift test --show-codecov-path)" coverage.json'
      : 'xcodebuild test -scheme SCHEME -enableCodeCoverage YES -resultBundlePath run.xcresult && xcrun xccov view --report --json run.xcresult > coverage.json',
  java: (has) =>
    has('pom.xml') ? MAVEN : './gradlew test jacocoTestReport (needs the jacoco plugin, with its XML report on)',
  kotlin: (has) => (has('pom.xml') ? MAVEN : './gradlew koverXmlReport (needs the Kover plugin)'),
};

/** A file can import a framework that no manifest declares. */
const STACKS_OF: [RegExp, StackId[]][] = [
  [/^(?:testing|testify|ginkgo|gocheck)$/, ['go']],
  [/^cargo-test$/, ['rust']],
  [/^(?:xunit|nunit|mstest)$/, ['dotnet']],
  [/^(?:rspec|minitest)$/, ['ruby']],
  [/^(?:xctest|swift-testing|quick)$/, ['swift']],
  [/^(?:junit\d|testng|kotest|kotlin-test)$/, ['java', 'kotlin']],
];

/** One note for each command, naming the frameworks that it serves. */
export function howToMeasure(layout: Layout, frameworks: readonly string[]): string[] {
  const served = new Map<string, Set<string>>();
  for (const framework of frameworks) {
    for (const command of commandsFor(layout, framework)) {
      served.set(command, (served.get(command) ?? new Set<string>()).add(framework));
    }
  }
  if (served.size === 0)
    return ['No coverage report was found. Make one with your test runner, and pass it to --coverage-file.'];
  return [...served].map(
    ([command, names]) => `No coverage report was found. To make one for ${[...names].join(', ')}: ${command}`,
  );
}

function commandsFor(layout: Layout, framework: string): string[] {
  const own = BY_FRAMEWORK.get(framework);
  if (own) return [own];
  const declaring = layout.projects.filter((project) => project.frameworks.includes(framework));
  const stacks = STACKS_OF.find(([pattern]) => pattern.test(framework))?.[1] ?? [];
  const projects = declaring.length > 0 ? declaring : layout.projects.filter(({ stack }) => stacks.includes(stack));
  const places: Pick<Project, 'directory' | 'stack'>[] =
    projects.length > 0 ? projects : stacks.slice(0, 1).map((stack) => ({ directory: '', stack }));
  return places.flatMap(
    ({ directory, stack }) => BY_STACK[stack]?.((name) => layout.has(pathIn(directory, name))) ?? [],
  );
}
