/** Folders whose files are read from somewhere else than the disk. */
import { sep } from 'node:path';

export interface Mount {
  /** Paths are relative, with `/`. Throws `UnreadableError`. */
  read(path: string): Buffer;
  /** Puts on the disk what a module resolver needs for this specifier. Returns whether that was anything new. */
  reveal(specifier: string): boolean;
}

export const mounts = new Map<string, Mount>();

export function mountedBytes(absolutePath: string): Buffer | undefined {
  for (const [folder, mount] of mounts) {
    if (absolutePath.startsWith(folder + sep))
      return mount.read(absolutePath.slice(folder.length + 1).replaceAll(sep, '/'));
  }
  return undefined;
}
