import type { Layout } from '../model/layout.js';
import { FileTree } from '../model/file-tree.js';
import { Manifests } from './manifests.js';

export function manifestsOf(layout: Layout): Manifests {
  return new Manifests(layout.root, new FileTree(layout.files));
}
