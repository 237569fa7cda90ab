import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ADAPTERS as JVM } from '../../dist/toolchains/jvm/index.js';
import { ADAPTERS as RUBY } from '../../dist/toolchains/ruby/index.js';
import { foldersIn, replay } from './replay.js';

const [maven, gradle] = JVM;
const [rspec, minitest] = RUBY;

test('a reactor is one suite, and a pom that it does not list is another', async () => {
  const files = {
    'pom.xml': '<project><modules><module>a</module><!-- <module>b</module> --></modules></project>',
    'a/pom.xml': '<project/>',
    'a/src/test/java/ATest.java': '',
    'b/pom.xml': '<project/>',
    'b/src/test/java/BTest.java': '',
  };
  assert.deepEqual(await foldersIn(maven, files), {
    '': ['a/src/test/java/ATest.java'],
    b: ['b/src/test/java/BTest.java'],
  });
});

test('a Gradle build is one suite, without its build logic', async () => {
  const files = {
    'settings.gradle': '',
    'app/build.gradle': '',
    'app/src/test/java/ATest.java': '',
    'buildSrc/build.gradle': '',
  };
  assert.deepEqual(await foldersIn(gradle, files), { '': ['app/src/test/java/ATest.java'] });
});

test('a wrapper is used, though it is not executable', async () => {
  assert.deepEqual((await replay(gradle, { 'build.gradle': '', gradlew: '' })).command.slice(0, 2), [
    'sh',
    'ROOT/gradlew',
  ]);
  assert.deepEqual((await replay(maven, { 'pom.xml': '<project/>', mvnw: '' })).command.slice(0, 2), [
    'sh',
    'ROOT/mvnw',
  ]);
});

test("Kotlin's compile errors have their place", async () => {
  const output = 'e: file://ROOT/src/A.kt:3:7 Unresolved reference: x\ne: ROOT/src/B.kt: (4, 1): Expecting a name';
  const { faults } = await replay(gradle, { 'build.gradle': '' }, { output, exitCode: 1 });
  assert.deepEqual(
    faults.map(({ file, line, message }) => `${file}:${line} ${message}`),
    ['ROOT/src/A.kt:3 Unresolved reference: x', 'ROOT/src/B.kt:4 Expecting a name'],
  );
});

test('RSpec and Minitest in one project each get their own files', async () => {
  const files = {
    Gemfile: "gem 'rspec'\ngem 'minitest'",
    'spec/a_spec.rb': '',
    'test/a_test.rb': '',
    'test/test_helper.rb': '',
  };
  assert.deepEqual(await foldersIn(rspec, files), { '': ['spec/a_spec.rb'] });
  assert.deepEqual(await foldersIn(minitest, files), { '': ['test/a_test.rb'] });
});

test("shared examples are RSpec's, and a path named test/unit is no sign of test-unit", async () => {
  const specs = { Gemfile: "gem 'rspec'", 'spec/a_spec.rb': '', 'spec/shared_checks.rb': '' };
  assert.deepEqual(await foldersIn(rspec, specs), { '': ['spec/a_spec.rb', 'spec/shared_checks.rb'] });
  const tests = { Gemfile: "gem 'minitest'", 'test/a_test.rb': "folder = 'test/unit'" };
  assert.deepEqual(await foldersIn(minitest, tests), { '': ['test/a_test.rb'] });
});

test("a plugin's test-unit file is not started beside Rails' own command", async () => {
  const files = {
    Gemfile: '',
    'bin/rails': '',
    'test/test_helper.rb': "require 'rails/test_help'",
    'lib/tree/test/tree_test.rb': "require 'test/unit'",
  };
  assert.deepEqual(await foldersIn(minitest, files), { '': ['lib/tree/test/tree_test.rb'] });
});

test('Rails runs its own test command', async () => {
  const { command } = await replay(minitest, { Gemfile: "gem 'rails'", 'bin/rails': '', 'test/test_helper.rb': '' });
  assert.equal(command.join(' '), 'bundle exec ruby -r SCRATCH/reporter.rb bin/rails test');
});

test("a compile error that a test prints is no fault, but a crash of Surefire's JVM is", async () => {
  const output =
    '[ERROR] /tmp/A.java:[1,2] expected\n[ERROR] The forked VM terminated without properly saying goodbye.';
  const { faults } = await replay(maven, { 'pom.xml': '<project/>' }, { output });
  assert.deepEqual(
    faults.map(({ message }) => message),
    ['The forked VM terminated without properly saying goodbye.'],
  );
});

test('a failed Maven goal keeps the cause on its further lines', async () => {
  const lines = ['Failed to execute goal enforce on project a: ', 'Rule 0 failed:', 'Maven is too old.', '-> [Help 1]'];
  const output = [...lines, '', 'Re-run Maven with -X'].map((line) => `[ERROR] ${line}`).join('\n');
  const { faults } = await replay(maven, { 'pom.xml': '<project/>' }, { output, exitCode: 1 });
  assert.deepEqual(
    faults.map(({ message }) => message),
    ['Failed to execute goal enforce on project a:\nRule 0 failed:\nMaven is too old.'],
  );
});
