import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { isSmallRun } from '../../dist/host/small-run.js';
import { writeProject } from '../support/project.js';

const root = writeProject({ 'a_spec.rb': 'nil\n', 'long_spec.rb': '#'.repeat(400_000), 'a.test.js': ';' });
const [short, long, script] = ['a_spec.rb', 'long_spec.rb', 'a.test.js'].map((name) => join(root, name));

test('an audit of a short file is a small run', () => {
  assert.equal(isSmallRun([short]), true);
  assert.equal(isSmallRun(['audit', '--format', 'json', short]), true);
  assert.equal(isSmallRun([short, '--root', root]), true);
});

test('a folder, a long file, a script, a missing file or another command is no small run', () => {
  const others = [[], [short, root], [long], [script], [join(root, 'gone.rb')], ['prune', short]];
  assert.deepEqual(others.filter(isSmallRun), []);
});
