import assert from 'node:assert/strict';
import { test } from 'node:test';
import { audit } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

test('a TypeScript file of types alone is not an uncovered file', async () => {
  const root = writeProject({
    'package.json': '{}',
    'src/shapes.ts':
      "import type { Unit } from './unit';\nexport interface Shape { area: number }\nexport type Size = Unit;\n",
    'src/area.ts': 'export interface Box { side: number }\nexport const area = (box: Box) => box.side ** 2;\n',
    'src/area.test.ts': "it('squares', () => { expect(area({ side: 2 })).toBe(4); });\n",
    'coverage/lcov.info': ['shapes', 'area'].map((name) => `SF:src/${name}.ts\nDA:2,0\nend_of_record\n`).join(''),
  });
  const { findings } = await audit({ root, cwd: root });
  assert.deepEqual(
    findings.filter(({ rule }) => rule === 'uncovered-file').map(({ file }) => file),
    ['src/area.ts'],
  );
});
