/** Where a Gradle build starts, and what its settings script says of its projects. */
import { posix } from 'node:path';
import type { Layout } from '../../../model/layout.js';
import { nameOf, pathFrom, pathIn, upwardsFrom } from '../../../model/paths.js';
import { blocksIn, captures, codeIn } from '../text.js';

/** Folders are relative to the root. */
export interface GradleSettings {
  folder: string;
  /** The projects that it renames or moves, by the path that `include` gives them. */
  changed: Map<string, { name: string; folder: string }>;
  includedBuilds: string[];
  /** The paths that it names under an `if`. */
  conditional: string[];
}

const CHANGE =
  /[pP]roject\(\s*['"]:?([^'"]+)['"]\s*\)\??\.(name|projectDir)\s*=[^'"\n]*['"](?:\$[\w{}]+\/)?([^'"]+)['"]/g;

export function scriptIn(files: Pick<Layout, 'has'>, folder: string, kind: 'build' | 'settings'): string | undefined {
  return [`${kind}.gradle.kts`, `${kind}.gradle`].map((file) => pathIn(folder, file)).find((path) => files.has(path));
}

/** The folder where the Gradle build that holds this folder starts: the nearest with settings, else with a build script. */
export function gradleBuildOf(layout: Layout, folder: string): string | undefined {
  const above = upwardsFrom(folder);
  return (
    above.find((start) => nameOf(start) === 'buildSrc' || scriptIn(layout, start, 'settings')) ??
    above.find((start) => scriptIn(layout, start, 'build'))
  );
}

export function parseSettings(folder: string, text: string): GradleSettings {
  const code = codeIn(text);
  const changed: GradleSettings['changed'] = new Map();
  for (const [, path = '', property, value = ''] of code.matchAll(CHANGE)) {
    const usual = pathIn(folder, path.replaceAll(':', '/'));
    changed.set(`:${path}`, {
      ...(changed.get(`:${path}`) ?? { name: nameOf(usual), folder: usual }),
      ...(property === 'name' ? { name: value } : { folder: pathFrom(folder, value) }),
    });
  }
  return {
    folder,
    changed,
    includedBuilds: captures(code, /\bincludeBuild\s*\(?\s*["']([^"']+)/g).map((path) => pathFrom(folder, path)),
    conditional: blocksIn(code)
      .filter(({ head }) => /^(?:if|else)\b/.test(head))
      .flatMap(({ body }) => captures(body, /["']:?([\w:.-]+)["']/g).map((path) => `:${path}`)),
  };
}

/** As a command line names the project in a folder: `:core:data`. Empty for the root project. */
export function projectPathOf(settings: GradleSettings, folder: string): string {
  for (const [path, project] of settings.changed) {
    if (project.folder === folder) return path.slice(0, path.lastIndexOf(':') + 1) + project.name;
  }
  const inner = posix.relative(`/${settings.folder}`, `/${folder}`);
  return inner && `:${inner.replaceAll('/', ':')}`;
}
