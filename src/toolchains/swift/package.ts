/** A Swift package and its test targets. */
import type { Layout } from '../../model/layout.js';
import { folderOf, pathIn } from '../../model/paths.js';
import { reading, wholeText } from '../read.js';
import { type Manifest, readManifest, targetIn } from './manifest.js';

export interface SwiftPackage extends Omit<Manifest, 'hasOthers'> {
  folder: string;
}

export function readPackage(layout: Layout, manifest: string): SwiftPackage {
  const folder = folderOf(manifest);
  const { targets: declared, hasOthers, ...rest } = readManifest(reading(layout, manifest, wholeText), folder);
  if (!hasOthers) return { folder, ...rest, targets: declared };

  // A manifest that computes its names still keeps each target in the folder of that name.
  const tests = pathIn(folder, 'Tests/');
  const names = layout.files
    .filter((file) => file.startsWith(tests) && file.endsWith('.swift'))
    .filter((file) => !declared.some((target) => target.holds(file)))
    .flatMap((file) => /^[^/]+(?=\/)/.exec(file.slice(tests.length)) ?? [])
    .filter((name) => !declared.some((target) => target.name === name));
  const others = [...new Set(names)].map((name) => targetIn(folder, name, [tests + name], []));
  return { folder, ...rest, targets: [...declared, ...others] };
}
