/** Makers for the patterns and conditions of terms. */
import type { Call } from '../contract/names.js';
import { lastCall } from '../contract/terms.js';

/**
 * A static method, however it was imported: with its package, through its class, or bare from a wildcard import or a
 * base class. `rest` is what follows the name.
 */
export function staticCall(classes: string, names: string, rest = String.raw`\(\)$`): RegExp {
  return new RegExp(String.raw`^(?:(?:\w+\.)*(?:${classes})\.|this\.)?(?:${names})${rest}`);
}

/** For method names that mean something only where a library is in use. */
export function uses(library: RegExp): (call: Call) => boolean {
  return ({ path, scope }) => library.test(path) || scope.file.imports.some(({ module }) => library.test(module));
}

export function argumentCount(call: Call): number {
  return lastCall(call)?.args?.length ?? 0;
}
