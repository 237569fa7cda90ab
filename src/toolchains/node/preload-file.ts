import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

/** The path of a file that is loaded inside a project's own processes. */
export function preloadFile(name: string): string {
  return fileURLToPath(new URL(`preload/${name}`, import.meta.url));
}

export function loadPreload<Module>(name: string): Module {
  return createRequire(import.meta.url)(preloadFile(name)) as Module;
}
