import type { Project, TestSearch } from '../model/project.js';
import { byFolder } from './by-folder.js';
import type { FileTree } from '../model/file-tree.js';
import { type Family, familyOf } from '../model/file-names.js';
import type { Manifests } from '../toolchains/manifests.js';
import { folderOf, nameOf } from '../model/paths.js';
import { dotnet } from '../toolchains/dotnet/stack.js';
import { go } from '../toolchains/go/stack.js';
import { jvm } from '../toolchains/jvm/stack.js';
import { node } from '../toolchains/node/stack.js';
import { python } from '../toolchains/python/stack.js';
import { ruby } from '../toolchains/ruby/stack.js';
import { rust } from '../toolchains/cargo/stack.js';
import type { Stack } from '../toolchains/stack.js';
import { swift } from '../toolchains/swift/stack.js';

const STACKS = [node, python, go, rust, swift, jvm, dotnet, ruby];
const PRECEDENCE = ['node-ts', 'node-js', 'python', 'go', 'rust', 'swift', 'kotlin', 'dotnet', 'ruby', 'java'];
const MARKER = new RegExp(STACKS.map(({ marker }) => marker.source).join('|'));

/** The stacks that each folder has a marker of. */
export type Markers = ReadonlyMap<string, ReadonlySet<Stack>>;

export function isMarker(name: string): boolean {
  return MARKER.test(name);
}

export function findMarkers(tree: FileTree): Markers {
  const markers = new Map<string, Set<Stack>>();
  const look = (path: string): void => {
    const name = nameOf(path);
    if (!MARKER.test(name)) return;
    const stack = STACKS.find(({ marker }) => marker.test(name))!;
    const folder = folderOf(path);
    markers.set(folder, (markers.get(folder) ?? new Set<Stack>()).add(stack));
  };
  tree.files.forEach(look);
  tree.folders().forEach(look);
  return markers;
}

/** The projects of a repository, and the one that each file belongs to. */
export class Projects {
  /** By folder, then the primary stack first. */
  readonly all: Project[] = [];
  readonly #byFolder = new Map<string, Project>();
  readonly #nearest = byFolder((folder, family) => this.#above(folder, family));

  constructor(markers: Markers, manifests: Manifests, isExcluded: (folder: string, family: Family) => boolean) {
    for (const folder of [...markers.keys()].toSorted()) {
      const found = [...(markers.get(folder) ?? [])]
        .filter(({ family }) => !isExcluded(folder, family))
        .flatMap((stack) => this.#read(folder, stack, manifests));
      this.all.push(...found.toSorted((a, b) => PRECEDENCE.indexOf(a.stack) - PRECEDENCE.indexOf(b.stack)));
    }
  }

  of(path: string): Project | undefined {
    return this.#nearest(folderOf(path), familyOf(path));
  }

  #above(folder: string, family: Family): Project | undefined {
    return (
      this.#byFolder.get(`${family}:${folder}`) ?? (folder === '' ? undefined : this.#above(folderOf(folder), family))
    );
  }

  #read(directory: string, stack: Stack, manifests: Manifests): Project[] {
    const outer = this.#above(directory, stack.family);
    const facts = stack.read(directory, manifests, outer);
    if (!facts) return [];
    let frameworks: Project['frameworks'] | undefined;
    let settings: Project['runnerSettings'] | undefined;
    let searches: TestSearch[] | undefined;
    const project: Project = {
      directory,
      stack: facts.stack,
      ...(facts.name === undefined ? {} : { name: facts.name }),
      ...(facts.testTargetOf && { testTargetOf: facts.testTargetOf }),
      get frameworks() {
        frameworks ??= facts.frameworks;
        if (frameworks.length === 0) frameworks = [...(outer?.frameworks ?? stack.builtIn ?? [])];
        return frameworks;
      },
      get moduleNames() {
        return facts.moduleNames?.() ?? [];
      },
      get runnerSettings() {
        return (settings ??= facts.runnerSettings?.() ?? {});
      },
      isLibrary: () => stack.isLibrary(directory, manifests) || (outer?.isLibrary() ?? false),
      searches: () => (searches ??= facts.searches?.((path) => this.of(path) === project) ?? []),
    };
    this.#byFolder.set(`${stack.family}:${directory}`, project);
    return [project];
  }
}
