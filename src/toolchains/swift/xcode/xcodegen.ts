/** The test targets and schemes of a project that XcodeGen writes, and that is not in git. */
import type { Layout } from '../../../model/layout.js';
import { folderOf, isWithin, pathFrom, pathIn, upwardsFrom } from '../../../model/paths.js';
import { isObject, type JsonObject } from '../../../model/values.js';
import { globMatcher } from '../../../host/globs.js';
import { recordOf, stringsOf, valueAt } from '../../manifests.js';
import { dataOf } from '../../read.js';
import type { Testable } from '../selection.js';
import { SYSTEMS, type TestTarget } from '../target.js';
import type { Scheme } from './scheme.js';

export interface GeneratedProject {
  path: string;
  /** The file that XcodeGen starts from. */
  spec: string;
  targets: TestTarget[];
  schemes: Scheme[];
}

/** `folder` is where its paths start. */
type Spec = { data: JsonObject; folder: string };

/** An item of most lists is an object, or only that object's main value. */
function itemsOf(list: unknown, key: string): (JsonObject & { main: string })[] {
  return [list ?? []].flat().map((item) => ({
    ...recordOf(item),
    main: stringsOf(isObject(item) ? item[key] : item)[0] ?? '',
  }));
}

function withIncludes(layout: Layout, spec: Spec, seen: Set<string>): Spec[] {
  const included = itemsOf(spec.data.include, 'path').flatMap(({ main, relativePaths }) => {
    const path = pathFrom(spec.folder, main);
    if (seen.has(path)) return [];
    seen.add(path);
    const folder = relativePaths === false ? spec.folder : folderOf(path);
    return withIncludes(layout, { data: dataOf(layout, path), folder }, seen);
  });
  return [spec, ...included];
}

function sourceMatcher(folder: string, source: JsonObject & { main: string }): TestTarget['holds'] {
  const path = pathFrom(folder, source.main);
  const isExcluded = globMatcher(stringsOf(source.excludes).map((pattern) => pathFrom(path, pattern)));
  return (file) => isWithin(path, file) && !isExcluded(file);
}

function schemeOf(name: string, container: string, folder: string, targets: unknown, plans: unknown): Scheme {
  const testables = itemsOf(targets, 'name').map(({ main, target, skipped, skippedTests, selectedTests }): Testable => {
    const targetName = (main || (stringsOf(target)[0] ?? '')).split('/').at(-1)!;
    const [selected = [], left = []] = [selectedTests, skippedTests].map((list) =>
      stringsOf(list).map((id) => id.split('/')),
    );
    return {
      target: { containerPath: '', identifier: targetName, name: targetName },
      enabled: skipped !== true,
      selected: selected.length > 0 ? selected : undefined,
      skipped: left,
      written: {},
    };
  });
  const paths = itemsOf(plans, 'path')
    .toSorted((a, b) => Number(b.defaultPlan === true) - Number(a.defaultPlan === true))
    .map(({ main }) => pathFrom(folder, main));
  return { name, container, base: folderOf(container), plans: paths, testables, options: {} };
}

export function readXcodeGen(layout: Layout, spec: string): GeneratedProject[] {
  const data = dataOf(layout, spec);
  // A spec whose includes start further up is copied there before XcodeGen runs.
  const includes = itemsOf(data.include, 'path');
  const base =
    upwardsFrom(folderOf(spec)).find((from) => includes.some(({ main }) => layout.has(pathFrom(from, main)))) ??
    folderOf(spec);
  const specs = withIncludes(layout, { data, folder: base }, new Set([spec]));
  const [name] = specs.flatMap((each) => stringsOf(each.data.name));
  const path = pathIn(base, `${name}.xcodeproj`);
  if (name === undefined || layout.has(`${path}/project.pbxproj`)) return [];

  const declared = (key: string): (Spec & { name: string })[] =>
    specs.flatMap(({ data: owner, folder }) =>
      Object.entries(recordOf(owner[key])).map(([own, value]) => ({ name: own, data: recordOf(value), folder })),
    );
  const templates = declared('targetTemplates');
  const targets = declared('targets').flatMap((target): TestTarget[] => {
    const parts = [target, ...templates.filter((each) => stringsOf(target.data.templates).includes(each.name))];
    const [type, platform = 'iOS'] = ['type', 'platform'].map((key) => parts.find((part) => part.data[key])?.data[key]);
    // A target for several platforms gets other names.
    if (!/^bundle\.(?:unit-test|ui-testing)$/.test(String(type)) || Array.isArray(platform)) return [];
    const sources = parts.flatMap((part) =>
      itemsOf(part.data.sources, 'path').map((source) =>
        sourceMatcher(part.folder, { ...source, main: source.main.replaceAll('${target_name}', target.name) }),
      ),
    );
    const system = SYSTEMS.find((each) => each === platform) ?? 'iOS';
    const holds = (file: string): boolean => sources.some((has) => has(file));
    return [
      { container: path, identifier: null, name: target.name, system, drivesUi: type === 'bundle.ui-testing', holds },
    ];
  });
  const schemes = [
    ...declared('schemes').map(({ name: own, data: { test }, folder }) =>
      schemeOf(own, path, folder, valueAt(test, 'targets'), valueAt(test, 'testPlans')),
    ),
    ...declared('targets')
      .filter((target) => target.data.scheme)
      .map(({ name: own, data: { scheme }, folder }) =>
        schemeOf(own, path, folder, valueAt(scheme, 'testTargets'), valueAt(scheme, 'testPlans')),
      ),
  ];
  return [{ path, spec, targets, schemes }];
}
