/** The inputs that several tools share. Each path-like one refuses what lies outside the root. */
import { z } from 'zod';
import { confine } from '../host/confine.js';
import { InputError } from '../model/errors.js';

export const word = z.string().min(1).max(1000);

export function words(description: string): z.ZodOptional<z.ZodArray<z.ZodString>> {
  return z.array(word).max(1000).optional().describe(description);
}

export const SCOPE = {
  paths: words('Files or folders, from the root. Default: the whole root.'),
  globs: words('Only test files that match one of these, such as "**/*.spec.ts".'),
};

export const RESULTS = words('Test result files, or folders of them. Each is one run.');

/** What every library call starts from. */
export interface Place {
  root: string;
  cwd: string;
  config: string | undefined;
}

export function pathIn({ root }: Place, given: string): string {
  return confine(root, given) || '.';
}

export function pathsIn(place: Place, given: string[] | undefined): string[] | undefined {
  return given?.map((path) => pathIn(place, path));
}

export function refOf(name: string, given: string | undefined): string | undefined {
  if (given !== undefined && /^-|\0/.test(given))
    throw new InputError(`${name} must be a git ref, and ${given} is none.`);
  return given;
}

function globIn(place: Place, glob: string): string {
  if (/^!?(?:[/\\]|[a-z]:[/\\])|(?:^|[/\\{,(|!])\.\.(?:$|[/\\},)|])/i.test(glob)) {
    throw new InputError(`The glob ${glob} may lead outside the root. Write it from the root, without "..".`);
  }
  pathIn(place, glob);
  return glob;
}

export function scopeIn(
  place: Place,
  { paths, globs }: { paths?: string[]; globs?: string[] },
): Place & { paths?: string[]; files?: string[] } {
  return { ...place, paths: pathsIn(place, paths), files: globs?.map((glob) => globIn(place, glob)) };
}
