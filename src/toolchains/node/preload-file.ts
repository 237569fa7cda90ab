import { fileURLToPath } from 'node:url';

/** The path of a file that is loaded inside a project's own processes. */
export function preloadFile(name: string): string {
  return fileURLToPath(new URL(`preload/${name}`, import.meta.url));
}
