import type { Layout } from '../../model/layout.js';
import { nameOf, pathIn, upwardsFrom } from '../../model/paths.js';

/** The folder where the Gradle build that holds this folder starts: the nearest with settings, else with a build script. */
export function gradleBuildOf(layout: Layout, folder: string): string | undefined {
  const above = upwardsFrom(folder);
  const holds = (start: string, name: string): boolean =>
    [`${name}.gradle`, `${name}.gradle.kts`].some((script) => layout.has(pathIn(start, script)));
  return (
    above.find((start) => nameOf(start) === 'buildSrc' || holds(start, 'settings')) ??
    above.find((start) => holds(start, 'build'))
  );
}
