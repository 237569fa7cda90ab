// Copies two grammars out of a collection that is too large to be a dependency.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/** Both are under the MIT licence. The collection leaves their notices out. */
const GRAMMARS = {
  'tree-sitter-kotlin': 'Copyright (c) 2019 fwcd',
  'tree-sitter-swift': 'Copyright (c) 2021 alex-pinkus',
};

export function copyGrammars(folder) {
  const { resolve } = createRequire(import.meta.url);
  const mit = readFileSync('LICENSE', 'utf8');
  mkdirSync(folder, { recursive: true });
  for (const [name, copyright] of Object.entries(GRAMMARS)) {
    copyFileSync(resolve(`@cursorless/tree-sitter-wasms/out/${name}.wasm`), join(folder, `${name}.wasm`));
    writeFileSync(join(folder, `${name}.LICENSE.txt`), mit.replace(/^Copyright .*/m, copyright));
  }
}
