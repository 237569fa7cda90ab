/** Reads schemes and workspaces, which are XML. */
import { readXml } from '../../../host/xml.js';
import type { Layout } from '../../../model/layout.js';
import { folderOf, nameOf, pathFrom } from '../../../model/paths.js';
import { reading } from '../../read.js';
import type { Testable } from '../selection.js';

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
}

export interface XcodeWorkspace {
  path: string;
  /** Its projects and packages. */
  members: Set<string>;
}

export function locate(base: string, location: string): string {
  return pathFrom(base, location.slice(location.indexOf(':') + 1));
}

export function readScheme(layout: Layout, path: string): Scheme {
  const holder = path.replace(/\/xcshareddata\/xcschemes\/[^/]+$/, '');
  const ofPackage = /^(.*?)\/?\.swiftpm\/xcode(?:\/package\.xcworkspace)?$/.exec(holder)?.[1];
  const container = ofPackage ?? holder.replace(/\/project\.xcworkspace$/, '');
  const base = ofPackage ?? folderOf(container);
  const plans: string[] = [];
  const testables: Testable[] = [];
  let usesAllowList = false;
  reading(layout, path, (absolute) =>
    readXml(absolute, {
      open(name, attributes, parents): void {
        const last = testables.at(-1);
        if (name === 'TestPlanReference') {
          plans[attributes.default === 'YES' ? 'unshift' : 'push'](locate(base, attributes.reference ?? ''));
        } else if (name === 'TestableReference') {
          usesAllowList = attributes.useTestSelectionWhitelist === 'YES';
          const target = { containerPath: '', identifier: '', name: '' };
          const selected = usesAllowList ? [] : undefined;
          testables.push({ target, enabled: attributes.skipped !== 'YES', selected, skipped: [] });
        } else if (last && name === 'BuildableReference' && parents.at(-1) === 'TestableReference') {
          const { ReferencedContainer = '', BlueprintIdentifier = '', BlueprintName = '' } = attributes;
          last.target = { containerPath: ReferencedContainer, identifier: BlueprintIdentifier, name: BlueprintName };
        } else if (last && name === 'Test' && attributes.Identifier) {
          const entry = attributes.Identifier.split('/');
          if (parents.at(-1) === 'SelectedTests') last.selected?.push(entry);
          else if (!usesAllowList) last.skipped.push(entry);
        }
      },
    }),
  );
  return { name: nameOf(path).replace(/\.xcscheme$/, ''), container, base, plans, testables };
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
