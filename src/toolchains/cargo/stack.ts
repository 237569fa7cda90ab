import { stringsOf, valueAt } from '../manifests.js';
import { pathIn } from '../../model/paths.js';
import type { Stack } from '../stack.js';

export const rust: Stack = {
  family: 'rust',
  marker: /^Cargo\.toml$/,
  isLibrary: (directory, { tree }) =>
    tree.has(pathIn(directory, 'src/lib.rs')) && !tree.has(pathIn(directory, 'src/main.rs')),
  read(directory, manifests) {
    const manifest = manifests.toml(pathIn(directory, 'Cargo.toml'));
    const [name] = stringsOf(valueAt(manifest, 'package', 'name'));
    return { stack: 'rust', name, frameworks: ['cargo-test'] };
  },
};
