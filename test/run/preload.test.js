import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run } from '../../dist/index.js';
import { writeProject } from '../support/project.js';
import { brief } from './support.js';

test('the reporter reaches a Mocha that loads `--require` with import(), as Mocha 9 does', async () => {
  const root = writeProject({
    'package.json': { scripts: { test: 'node node_modules/mocha/bin/mocha' } },
    'node_modules/mocha/index.js': `module.exports = class { run() { return new (require('node:events'))(); } };`,
    'node_modules/mocha/bin/mocha': `
      const file = process.argv.find((word) => word.startsWith('--require=')).slice('--require='.length);
      import(require('node:url').pathToFileURL(file)).then(() => {
        new (require('..'))().run().emit('pass', { title: 'adds' });
      });`,
  });
  assert.deepEqual((await run({ root })).suites.map(brief), [['passed', '1/0/0']]);
});
