/** Reads schemes and workspaces, which are XML. */
import { type Attributes, readXml } from '../../../host/xml.js';
import type { Layout } from '../../../model/layout.js';
import { folderOf, nameOf, pathFrom } from '../../../model/paths.js';
import type { JsonObject } from '../../../model/values.js';
import { reading } from '../../read.js';
import type { Testable } from '../selection.js';
import type { TargetReference } from '../target.js';

export interface Scheme {
  name: string;
  /** The .xcodeproj, .xcworkspace or package folder that holds it. */
  container: string;
  /** The folder that its `container:` paths start from. */
  base: string;
  /** The paths of its plans, the default one first. */
  plans: string[];
  /** What it runs when it has no plan. */
  testables: Testable[];
  /** Its test action, as a plan's `defaultOptions`. */
  options: JsonObject;
}

export interface XcodeWorkspace {
  path: string;
  /** Its projects and packages. */
  members: Set<string>;
}

export function locate(base: string, location: string): string {
  return pathFrom(base, location.slice(location.indexOf(':') + 1));
}

interface Element {
  name: string;
  attributes: Attributes;
  parents: string[];
}

function referenceOf({
  ReferencedContainer = '',
  BlueprintIdentifier = '',
  BlueprintName = '',
}: Attributes): TargetReference {
  return { containerPath: ReferencedContainer, identifier: BlueprintIdentifier, name: BlueprintName };
}

function optionsOf(elements: readonly Element[]): JsonObject {
  const action = elements.find(({ name }) => name === 'TestAction')?.attributes ?? {};
  const owner = action.shouldUseLaunchSchemeArgsEnv === 'YES' ? 'LaunchAction' : 'TestAction';
  const own = elements.filter(({ parents }) => parents.includes(owner));
  const entries = (element: string, ...keys: string[]): JsonObject[] | undefined => {
    const enabled = own.filter(({ name, attributes }) => name === element && attributes.isEnabled !== 'NO');
    const written = enabled.map(({ attributes }) => Object.fromEntries(keys.map((key) => [key, attributes[key]])));
    return written.length > 0 ? written : undefined;
  };
  const expansion = own.find(({ parents }) => /^(?:MacroExpansion|BuildableProductRunnable)$/.test(parents.at(-1)!));
  const isOn = (key: string): true | undefined => action[key] === 'YES' || undefined;
  const isRandom = elements.some(({ attributes }) => attributes.testExecutionOrdering === 'random');
  return {
    addressSanitizer: isOn('enableAddressSanitizer') && { enabled: true },
    codeCoverage: isOn('codeCoverageEnabled') ? undefined : false,
    commandLineArgumentEntries: entries('CommandLineArgument', 'argument'),
    environmentVariableEntries: entries('EnvironmentVariable', 'key', 'value'),
    language: action.language || undefined,
    region: action.region || undefined,
    targetForVariableExpansion: expansion && referenceOf(expansion.attributes),
    testExecutionOrdering: isRandom ? 'random' : undefined,
    threadSanitizerEnabled: isOn('enableThreadSanitizer'),
    undefinedBehaviorSanitizerEnabled: isOn('enableUBSanitizer'),
  };
}

export function readScheme(layout: Layout, path: string): Scheme {
  const holder = path.replace(/\/xcshareddata\/xcschemes\/[^/]+$/, '');
  const ofPackage = /^(.*?)\/?\.swiftpm\/xcode(?:\/package\.xcworkspace)?$/.exec(holder)?.[1];
  const container = ofPackage ?? holder.replace(/\/project\.xcworkspace$/, '');
  const base = ofPackage ?? folderOf(container);
  const plans: string[] = [];
  const testables: Testable[] = [];
  const elements: Element[] = [];
  let usesAllowList = false;
  reading(layout, path, (absolute) =>
    readXml(absolute, {
      open(name, attributes, parents): void {
        elements.push({ name, attributes, parents: [...parents] });
        const last = testables.at(-1);
        if (name === 'TestPlanReference') {
          plans[attributes.default === 'YES' ? 'unshift' : 'push'](locate(base, attributes.reference ?? ''));
        } else if (name === 'TestableReference') {
          usesAllowList = attributes.useTestSelectionWhitelist === 'YES';
          const target = { containerPath: '', identifier: '', name: '' };
          const selected = usesAllowList ? [] : undefined;
          const written = attributes.parallelizable ? { parallelizable: attributes.parallelizable === 'YES' } : {};
          testables.push({ target, enabled: attributes.skipped !== 'YES', selected, skipped: [], written });
        } else if (last && name === 'BuildableReference' && parents.at(-1) === 'TestableReference') {
          last.target = referenceOf(attributes);
        } else if (last && name === 'Test' && attributes.Identifier) {
          const entry = attributes.Identifier.split('/');
          if (parents.at(-1) === 'SelectedTests') last.selected?.push(entry);
          else if (!usesAllowList) last.skipped.push(entry);
        }
      },
    }),
  );
  for (const { selected, skipped, written } of testables) {
    const [key, entries] = selected ? ['selectedTests', selected] : ['skippedTests', skipped];
    if (entries.length > 0) written[key] = entries.map((entry) => entry.join('/'));
  }
  return {
    name: nameOf(path).replace(/\.xcscheme$/, ''),
    container,
    base,
    plans,
    testables,
    options: optionsOf(elements),
  };
}

export function readWorkspace(layout: Layout, file: string): XcodeWorkspace {
  const path = folderOf(file);
  const base = folderOf(path);
  const members = new Set<string>();
  const folders: string[] = [];
  reading(layout, file, (absolute) =>
    readXml(absolute, {
      open(name, { location = '' }, { length: depth }): void {
        const here = locate(location.startsWith('group:') ? (folders[depth - 1] ?? base) : base, location);
        folders[depth] = here;
        if (name === 'FileRef') members.add(here);
      },
    }),
  );
  return { path, members };
}
