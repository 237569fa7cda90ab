import type { Layout } from '../../model/layout.js';
import { FileTree } from '../../project/file-tree.js';
import { Manifests } from '../../project/manifests.js';

export function manifestsOf(layout: Layout): Manifests {
  return new Manifests(layout.root, new FileTree(layout.files));
}
