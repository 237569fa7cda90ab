import assert from 'node:assert/strict';
import { it } from 'node:test';
import { prove } from '../../dist/index.js';
import { writeProject } from '../support/project.js';
import { assertProvesShop, shop } from './node-shop.js';

const header = "const { it } = require('node:test');";

it('proves node:test, through a build and past a linter', () =>
  assertProvesShop(
    writeProject({
      ...shop({
        script: 'node node_modules/eslint/bin.js && node build.cjs && node --test test/shop.test.js',
        header,
        from: 'dist',
      }),
      '.gitignore': 'dist\nnode_modules\n',
      'build.cjs': "require('node:fs').cpSync('src', 'dist', { recursive: true });",
      'node_modules/eslint/bin.js': 'process.exit(1);',
    }),
  ));

it('does not call a function untested whose stale build the tests run', async () => {
  const files = shop({ script: 'node --test test/shop.test.js', header, from: 'dist' });
  const root = writeProject({ ...files, '.gitignore': 'dist\n', 'dist/shop.js': files['src/shop.js'] });
  const said = await prove({ root }).then(JSON.stringify, String);
  assert.match(said, /load src\/shop\.js from outside the copy/);
});
