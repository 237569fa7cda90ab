/** Turns a parsed file into the model of its tests. */
import type { CodeFile } from '../languages/contract/names.js';
import { type Span, spanOf } from '../../model/code.js';
import { testIds } from '../../model/identity.js';
import { DEVICE_TESTS } from '../../model/file-names.js';
import type { Layer } from '../../model/project.js';
import type { Mark, Suite, TestCase, TestFile } from '../../model/tests.js';
import { behavioursOf, type Detail } from './behaviour/index.js';
import { contentOf } from './claims/index.js';
import { collect } from './declarations/collect.js';
import type { FoundTest, Group, Hook, Runnable } from './declarations/found.js';
import { abilitiesOf } from './declarations/abilities.js';
import { highest, layerOfFile, layerOfHeader, layerOfMarks, layerOfTitle } from './declarations/layers.js';
import { serviceSearch } from './declarations/services.js';
import { bodyOf, marksOfGroup, marksOfTest, natureOfSkipped, statusOf } from './declarations/status.js';
import type { Linker } from './linker.js';

/** `inventory` finds the tests and whether they run; `behaviour` and each `Detail` also work out what they do. `claims` adds their content to `mocks`. */
export type Depth = 'inventory' | Detail | 'claims';

/** What all the tests of a group have from it and from the groups around it. */
interface Inherited {
  suiteNames: string[];
  marks: Mark[];
  hooks: Hook[];
  layer: Layer;
}

function inheritedIn(group: Group, fileLayer: Layer, known: Map<Group, Inherited>): Inherited {
  let inherited = known.get(group);
  if (inherited) return inherited;
  const { parent, declaration, marks, hooks } = group;
  const outer: Inherited = parent
    ? inheritedIn(parent, fileLayer, known)
    : { suiteNames: [], marks: [], hooks: [], layer: fileLayer };
  const name = declaration?.name;
  const titled = name && outer.suiteNames.length === 0 ? layerOfTitle(name) : undefined;
  inherited = {
    suiteNames: name ? [...outer.suiteNames, name] : outer.suiteNames,
    marks: outer.marks.concat(marks),
    hooks: outer.hooks.concat(hooks),
    layer: titled || marks.length > 0 ? highest([outer.layer, layerOfMarks(marks), titled]) : outer.layer,
  };
  known.set(group, inherited);
  return inherited;
}

/** Only the tests that are `wanted` are read further than their inventory. */
export function readTestFile(
  linker: Linker,
  file: CodeFile,
  depth: Depth,
  isWanted: (test: TestCase) => boolean = () => true,
): TestFile {
  const { layout } = linker.sources;
  const language = linker.sources.frontEnd(file);
  const found = collect(linker, file);
  for (const group of [found.file, ...found.suites]) group.marks = marksOfGroup(linker, group, file);
  const indexes = new Map(found.suites.map((group, index) => [group, index]));
  const ownFrameworks = file.frameworks.filter((id) => language.frameworks.some((known) => known.id === id));
  const framework = found.tests[0]?.declaration.framework ?? ownFrameworks[0] ?? 'unknown';
  const configuredLayer = layout.configuredLayerOf(file.path);
  const structuralLayer = layerOfFile(file, framework, language, layout);
  const fileLayer = highest([structuralLayer, layerOfHeader(file)]);
  const isAmongUnitTests = layout.folderLayerOf(file.path) === 'unit';
  const isOnDevice = configuredLayer === undefined && DEVICE_TESTS.test(file.path);
  const usesService = serviceSearch(language, linker.names);
  const omission = found.tests.length > 0 ? language.conventions.uncollectedFile?.(file, linker.names) : undefined;
  const idOf = testIds(file.path);
  const inheritances = new Map<Group, Inherited>();
  const running = new Map<TestCase, Runnable>();

  const modelOf = (test: FoundTest): TestCase => {
    const { name, nameStart } = test.declaration;
    const shown = test.declaration.title;
    const title = name && shown ? `${name}: ${shown}` : shown || name;
    const inherited = inheritedIn(test.group, fileLayer, inheritances);
    const { suiteNames, hooks } = inherited;
    const comments = commentsIn(
      file,
      test.scope?.owner && (test.scope.owner.end < test.start || test.scope.owner.start > test.end)
        ? test.scope.owner
        : test,
    );
    const body = bodyOf(test, file);
    const marks = marksOfTest(linker, test, body, comments);
    const allMarks = marks.length > 0 ? inherited.marks.concat(marks) : inherited.marks;
    const status = statusOf(allMarks);

    const { scope, wrappers, inputs } = test;
    const runs = (body === 'code' || body === 'empty') && !test.isOff && status !== 'skipped' && status !== 'todo';
    const layer =
      configuredLayer ?? (marks.length > 0 ? highest([inherited.layer, layerOfMarks(marks)]) : inherited.layer);
    const model: TestCase = {
      id: idOf(name, suiteNames),
      name,
      nameStart,
      start: test.start,
      end: test.end,
      suite: indexes.get(test.group),
      suiteNames,
      framework: test.declaration.framework ?? framework,
      layer: layer === 'unit' && !configuredLayer && usesService(test, hooks) ? 'integration' : layer,
      declaredLayer: layer,
      isAmongUnitTests,
      isOnlyOnDevice:
        isOnDevice &&
        layer === 'integration' &&
        !/[iI]ntegration|IT\.\w+$/.test(file.path) &&
        layerOfMarks(allMarks) !== 'integration',
      isSurelyAboveUnit:
        layer !== 'unit' &&
        (configuredLayer !== undefined ||
          (!isAmongUnitTests && highest([structuralLayer, layerOfMarks(allMarks)]) !== 'unit')),
      whenSkipped: undefined,
      status,
      marks,
      body,
      behaviour: undefined,
    };
    if ((runs || status === 'skipped') && scope && depth !== 'inventory' && isWanted(model)) {
      const titles = [...suiteNames, title];
      const runnable = { name: title, titles, scope, wrappers, inputs, marks: allMarks, hooks, comments, layer };
      if (runs) running.set(model, runnable);
      else model.whenSkipped = natureOfSkipped(linker, runnable);
    }
    return model;
  };

  const tests = found.tests.map(modelOf);
  const behaviours =
    depth === 'inventory' ? [] : behavioursOf(linker, [...running.values()], depth === 'claims' ? 'mocks' : depth);
  if (depth === 'claims') for (const [test, runnable] of running) test.content = contentOf(linker, runnable);
  [...running.keys()].forEach((test, index) => (test.behaviour = behaviours[index]));
  const suites = found.suites.map(({ start, end, declaration, parent, marks }): Suite => {
    const { name = '', nameStart = start } = declaration ?? {};
    return { start, end, name, nameStart, parent: parent && indexes.get(parent), marks };
  });
  return {
    path: file.path,
    language: file.language,
    framework,
    layer: commonestLayer(tests),
    abilities: abilitiesOf(language, framework),
    marks: found.file.marks,
    suites,
    tests,
    shadowed: found.shadowed,
    uncollected: [
      ...found.uncollected,
      ...(omission
        ? tests.map(({ name, nameStart, start, end }) => ({
            name,
            nameStart,
            start,
            end,
            ...omission,
            withItsFile: true,
          }))
        : []),
    ],
    hooks: [found.file, ...found.suites].flatMap(({ hooks }) =>
      hooks.flatMap(({ scope }) => (scope.file === file && scope.owner ? spanOf(scope.owner) : [])),
    ),
    imports: language.importStatements
      ? [...file.text.matchAll(language.importStatements)].map(({ index, 0: { length } }) => ({
          start: index,
          end: index + length,
        }))
      : file.imports.map(spanOf),
    comments: file.facts.comments,
  };
}

/** With those on the test's last line, where a body of only `pass` keeps its remark. */
function commentsIn({ facts, text }: CodeFile, test: Span): Span[] {
  if (facts.comments.length === 0) return [];
  const lineEnd = text.indexOf('\n', test.end);
  const end = lineEnd < 0 ? text.length : lineEnd;
  let first = 0;
  for (let past = facts.comments.length; first < past;) {
    const middle = (first + past) >>> 1;
    if ((facts.comments[middle]?.start ?? 0) < test.start) first = middle + 1;
    else past = middle;
  }
  let last = first;
  while ((facts.comments[last]?.start ?? Infinity) < end) last += 1;
  return facts.comments.slice(first, last);
}

function commonestLayer(tests: readonly TestCase[]): Layer {
  const counts = { unit: 0, integration: 0, e2e: 0 };
  for (const { layer } of tests) counts[layer] += 1;
  return (['unit', 'integration', 'e2e'] as const).reduce((top, layer) => (counts[layer] > counts[top] ? layer : top));
}
