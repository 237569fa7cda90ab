import { listFiles, listFilesInParallel } from '../host/files.js';
import type { Layout, Omitted } from '../model/layout.js';
import type { Layer } from '../model/project.js';
import type { Settings } from '../model/settings.js';
import { languageOf } from '../model/file-names.js';
import { FileTree } from '../model/file-tree.js';
import { globMatcher } from '../host/globs.js';
import { Layers } from './layers.js';
import { readTree } from './listing.js';
import { Manifests } from '../toolchains/manifests.js';
import { isWithin, pathIn } from '../model/paths.js';
import { Places } from './places.js';
import { findMarkers, Projects } from './projects.js';
import { roleFinder } from './roles.js';
import { RunnerPatterns } from './runner-patterns.js';

const LAYERS: Layer[] = ['e2e', 'integration', 'unit'];

/**
 * Lists the root and reads its manifests. The targets in `scope` are read even where they would be left out.
 * With the `files` of an earlier layout it lists nothing, and gives fewer warnings.
 */
export function readLayout(
  root: string,
  settings: Settings,
  scope: readonly string[] = [],
  files?: readonly string[],
): Layout {
  if (files) return layoutOf(root, settings, scope, { tree: new FileTree(files) });
  return layoutOf(root, settings, scope, readTree(root, scope, listFiles(root)));
}

/** As `readLayout`, and quicker in a large checkout. */
export async function openLayout(root: string, settings: Settings, scope: readonly string[]): Promise<Layout> {
  return layoutOf(root, settings, scope, readTree(root, scope, await listFilesInParallel(root)));
}

function layoutOf(
  root: string,
  settings: Settings,
  scope: readonly string[],
  { tree, warnings, omitted = { sparse: [], links: [] } }: { tree: FileTree; warnings?: string[]; omitted?: Omitted },
): Layout {
  const markers = findMarkers(tree);
  const manifests = new Manifests(root, tree);
  const places = new Places(manifests, markers, scope);
  const layers = new Layers(tree, places);
  const ignored = globMatcher(settings.ignore);
  const projects = new Projects(
    markers,
    manifests,
    // A made-up name tells a glob for the whole folder from one for some of its files.
    (folder, family) => places.of(folder, family).role === 'excluded' || ignored(pathIn(folder, '\0/\0')),
  );
  const runners = new RunnerPatterns(projects.all, manifests);
  const roleOf = roleFinder(settings, places, (path) => runners.name(path));
  // The runner configs of other projects are read when first needed, too late for a warning.
  for (const project of warnings ? projects.all : []) {
    if (touches(scope, project.directory)) runners.read(project);
  }
  const configured = LAYERS.map((layer) => ({ layer, matches: globMatcher(settings.layers[layer] ?? []) }));
  return {
    root,
    files: tree.files,
    omitted,
    projects: projects.all,
    warnings: [...new Set([...(warnings ?? []), ...manifests.warnings])].toSorted(),
    has: (path) => tree.has(path),
    filesIn: (directory) => tree.filesIn(directory),
    languageOf,
    projectOf: (path) => projects.of(path),
    roleOf,
    configuredLayerOf: (path) => configured.find(({ matches }) => matches(path))?.layer,
    declaredLayerOf: (path) => layers.of(path),
    folderLayerOf: (path) => layers.ofFolders(path),
  };
}

function touches(scope: readonly string[], folder: string): boolean {
  return scope.length === 0 || scope.some((target) => isWithin(folder, target) || isWithin(target, folder));
}
