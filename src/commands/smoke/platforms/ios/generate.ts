import type { Layout } from '../../../../model/layout.js';
import { type PlannedFile, TIERS } from '../../../../model/smoke.js';
import { folderOf, pathIn } from '../../../../model/paths.js';
import { type Generated, type Generation, runningAt } from '../support.js';
import { ownFiles, readBuild } from '../../../../toolchains/swift/build.js';
import { baseClassesIn, entriesFor, inheritedTests } from '../../../../toolchains/swift/entries.js';
import { type Invocation, invocationsOf, schemeName, targetOf } from '../../../../toolchains/swift/invocations.js';
import type { TestId } from '../../../../toolchains/swift/selection.js';
import type { TestTarget } from '../../../../toolchains/swift/target.js';
import { testIdsOf } from '../../../../toolchains/swift/test-ids.js';
import { planText } from '../../../../toolchains/swift/xcode/write-plan.js';
import { GENERATED_CONFIGURATION, planStems } from './names.js';
import { simulatorStep, testStep } from './steps.js';

function testsOf(layout: Layout, target: TestTarget, files: readonly PlannedFile[]): TestId[] {
  const held = files.filter(({ file }) => target.holds(file));
  const tests = testIdsOf(layout, held);
  return [...tests, ...inheritedTests(tests, baseClassesIn(layout, target))];
}

function notesOn(layout: Layout, invocation: Invocation, plans: string): string[] {
  const { container, system, scheme, targets } = invocation;
  if (system === null) {
    return [
      `The package in ${container || 'the root'} runs with swift test, which builds for macOS. To run it on a simulator, its scheme must reference the plans ${plans}.`,
    ];
  }
  const name = schemeName(invocation);
  const notes = [
    `The scheme "${name}" of ${container} must reference the plans ${plans}, or xcodebuild will not find them. Add them in Xcode under Product > Scheme > Edit Scheme > Test, and commit the scheme.`,
  ];
  if (scheme === null)
    notes.push(`No shared scheme tests ${container}. Share one named "${name}", or change the workflow.`);
  if (layout.has(pathIn(folderOf(container), 'Podfile'))) {
    notes.push(`${container} uses CocoaPods: add pod install to the workflow unless Pods is committed.`);
  }
  const objectiveC = ownFiles(layout, /(?:Tests?|Spec)\.mm?$/).filter((file) =>
    targets.some((each) => each.holds(file)),
  );
  if (objectiveC.length > 0)
    notes.push(`Objective-C tests are in no plan, so keep running them: ${objectiveC.join(', ')}.`);
  return notes;
}

export function generate(files: readonly PlannedFile[], { layout, outDir }: Generation): Generated {
  const build = readBuild(layout);
  const homes = new Map(files.map(({ file }) => [file, targetOf(build, file)]));
  const used = new Set(homes.values());
  const invocations = invocationsOf(
    build,
    build.targets.filter((target) => used.has(target)),
  );
  const stems = planStems(invocations);
  const simulated = new Set(invocations.flatMap(({ system }) => (system === null || system === 'macOS' ? [] : system)));
  const generated: Generated = {
    files: [],
    runsOn: 'macos-latest',
    setUp: [...simulated].map(simulatorStep),
    steps: { T0: [], T1: [], T2: [] },
    notes: [],
  };

  for (const [index, invocation] of invocations.entries()) {
    const contents = invocation.targets.map((target) => ({ target, tests: testsOf(layout, target, files) }));
    for (const tier of TIERS) {
      const running = tier === 'T3' ? files.filter((file) => file.tier === tier) : runningAt(tier, files);
      const selection = contents
        .map(({ target, tests }) => {
          const own = running.map(({ file }) => file).filter((file) => homes.get(file) === target);
          return { target, entries: entriesFor(tests, new Set(own)) };
        })
        .filter(({ entries }) => entries.length > 0);
      const name = `${stems[index]}-${tier}`;
      generated.files.push({
        path: `ios/${name}.xctestplan`,
        content: planText(name, GENERATED_CONFIGURATION, invocation.base, selection),
      });
      if (tier !== 'T3' && selection.length > 0) generated.steps[tier].push(testStep(invocation, name, selection));
    }
    generated.notes.push(...notesOn(layout, invocation, pathIn(outDir, `ios/${stems[index]}-T*.xctestplan`)));
  }

  const homeless = [...homes].filter(([, target]) => !target).map(([file]) => file);
  generated.unselected = homeless;
  if (homeless.length > 0) {
    generated.notes.push(
      `These files are in no test target of a project.pbxproj or Package.swift, so no plan selects them: ${homeless.toSorted().join(', ')}.`,
    );
  }
  return generated;
}
