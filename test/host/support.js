import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { git } from '../project/support.js';
import { writeProject } from '../support/project.js';

export function write(root, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
}

export function commit(root, files = {}) {
  write(root, files);
  git(root, 'add', '-A');
  const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgSign=false'];
  git(root, ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-q', '--allow-empty', '-m', 'Change');
}

/** A checkout on the branch `main`, with one commit for each set of files. */
export function repository(...commits) {
  const root = writeProject({});
  git(root, 'init', '-q', '-b', 'main');
  for (const files of commits) commit(root, files);
  return root;
}
