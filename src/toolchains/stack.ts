import type { Project, TestSearch } from '../model/project.js';
import type { Family } from '../model/file-names.js';
import { type Manifests, withoutComments } from './manifests.js';

/** How one kind of project is recognised. */
export interface Stack {
  family: Family;
  /** Matches the name of a file or folder that makes the folder around it a project. */
  marker: RegExp;
  /** `outer` is the nearest project of this family above the folder. Undefined: no project after all. */
  read(directory: string, manifests: Manifests, outer?: Project): ProjectFacts | undefined;
  /** Whether the project in the folder is published for other code to use. */
  isLibrary(directory: string, manifests: Manifests): boolean;
  /** The frameworks of a project that neither declares nor inherits any. */
  builtIn?: string[];
}

export interface ProjectFacts extends Pick<Project, 'stack' | 'frameworks' | 'name' | 'testTargetOf'> {
  /** Called only when they are needed, as it may have to parse config files. */
  runnerSettings?(): Project['runnerSettings'];
  searches?(owns: (path: string) => boolean): TestSearch[];
  moduleNames?(): Project['moduleNames'];
}

/** Framework ids in their order of precedence, each with the text that declares it. */
export type FrameworkSigns = Record<string, RegExp>;

export function frameworksIn(text: string, signs: FrameworkSigns): string[] {
  return Object.entries(signs)
    .filter(([, sign]) => sign.test(text))
    .map(([id]) => id);
}

/** The joined text of a folder's build files, without comments. */
export function buildText(directory: string, names: RegExp, manifests: Manifests): string {
  return manifests.tree
    .namedIn(directory, names)
    .map((path) => withoutComments(manifests.text(path)))
    .join('\n');
}
