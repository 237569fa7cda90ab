/** For Swift and C#, whose runners report an inherited test under the class that inherits it. */
import type { Layout } from '../model/layout.js';
import { textOf } from './read.js';

/** Every name after the colon of a type's declaration in test code: its bases, and a few more. */
export function extendedTypes(layout: Layout, extension: string): Set<string> {
  const declared = layout.files
    .filter((file) => file.endsWith(extension) && /^(?:test|support)$/.test(layout.roleOf(file)))
    .flatMap((file) => [...textOf(layout, file).matchAll(/\b(?:class|record)\s[^:{};]{1,500}:([^{;]*)/g)]);
  return new Set(declared.flatMap(([, bases = '']) => bases.match(/[\p{L}\p{N}_]+/gu) ?? []));
}
