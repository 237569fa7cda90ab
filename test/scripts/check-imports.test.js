import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { writeProject } from '../support/project.js';

function check(files) {
  const script = join(import.meta.dirname, '../../scripts/check-imports.js');
  const { status, stdout } = spawnSync(process.execPath, [script, writeProject(files)], { encoding: 'utf8' });
  return { status, lines: stdout.trim().split('\n') };
}

test('imports that point down pass', () => {
  const files = {
    'cli/a.ts': "import '../commands/audit/index.js';",
    'host/a.ts': "import 'node:fs';",
    'analysis/languages/go/a.ts': "import '../contract/a.js';",
    'analysis/languages/index.ts': "import './go/a.js';",
  };
  assert.deepEqual(check(files), { status: 0, lines: ['The imports of 4 files point one way.'] });
});

test('each kind of wrong import is named, in whichever form it is written', () => {
  const { status, lines } = check({
    'cli/a.ts': "await import('../commands/audit/inner.js');",
    'analysis/languages/go/a.ts': "export * from '../python/a.js';",
    'commands/init/a.ts': "import '../audit/index.js';",
    'model/a.ts': "import { z } from 'zod';",
    'project/a.ts': "import { readFile } from 'node:fs/promises';",
    'report/a.ts': "export { b } from './b.js';",
    'report/b.ts': "import type { A } from './a.js';",
    'rules/a.ts': "type Tree = import('../analysis/syntax/tree.js').Tree;",
    'stray/a.ts': '',
  });
  assert.equal(status, 1);
  assert.deepEqual(
    lines.map((line) => line.replace(/(?<=\.ts|zod|promises): .*/, '')),
    [
      'analysis/languages/go/a.ts must not import analysis/languages/python/a.ts',
      'cli/a.ts must not import commands/audit/inner.ts',
      'commands/init/a.ts must not import commands/audit/index.ts',
      'model/a.ts must not import zod',
      'project/a.ts must not import node:fs/promises',
      'rules/a.ts must not import analysis/syntax/tree.ts',
      'stray/a.ts',
      'cycle: report/a.ts -> report/b.ts -> report/a.ts',
    ],
  );
});
