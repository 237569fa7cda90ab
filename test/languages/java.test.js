import assert from 'node:assert/strict';
import { test } from 'node:test';
import { list } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

async function listed(classes, ...fields) {
  const files = Object.entries(classes).map(([name, text]) => [`src/test/java/${name}.java`, text]);
  const root = writeProject({ 'pom.xml': '<project/>', ...Object.fromEntries(files) });
  const { tests } = await list({ root, cwd: root });
  return tests.map((found) => fields.map((field) => found[field]));
}

test('each test has the framework of its own annotation', async () => {
  const MixedTest = `import org.junit.jupiter.api.*;
public class MixedTest {
  @Test void a() {}
  @org.junit.Test public void b() {}
  @org.testng.annotations.Test public void c() {}
}`;
  assert.deepEqual(await listed({ MixedTest }, 'name', 'framework'), [
    ['a', 'junit5'],
    ['b', 'junit4'],
    ['c', 'testng'],
  ]);
});

test('tags, categories and groups set the layer', async () => {
  const classes = {
    ATest: 'import org.junit.jupiter.api.*; @Tag("integration") class ATest { @Test void a() {} }',
    BTest:
      'import org.junit.*; public class BTest { @Category({Slow.class, E2ETests.class}) @Test public void b() {} }',
    CTest: 'import org.testng.annotations.*; class CTest { @Test(groups = {"fast", "integration"}) void c() {} }',
    DTest: 'import org.junit.jupiter.api.*; class DTest { @Tag("fast") @Test void d() {} }',
  };
  assert.deepEqual(await listed(classes, 'name', 'layer'), [
    ['a', 'integration'],
    ['b', 'e2e'],
    ['c', 'integration'],
    ['d', 'unit'],
  ]);
});

test('an override without an annotation stays a test in JUnit 4 only', async () => {
  const family = (library, name) => `import ${library}.Test;
public class ${name} {
  public abstract static class Base { @Test public void runs() { work(); } }
  public static class Child extends Base { @Override public void runs() {} }
}`;
  const classes = { FiveTest: family('org.junit.jupiter.api', 'FiveTest'), FourTest: family('org.junit', 'FourTest') };
  assert.deepEqual(await listed(classes, 'id', 'status'), [
    ['src/test/java/FiveTest.java::FiveTest::Base::runs', 'active'],
    ['src/test/java/FourTest.java::FourTest::Base::runs', 'active'],
    ['src/test/java/FourTest.java::FourTest::Child::runs', 'skipped'],
  ]);
});

test('a syntax error in one test leaves the others listed', async () => {
  const BrokenTest = `import org.junit.Test;
public class BrokenTest {
  @Test public void a() { int x = ; }
  @Test public void b() { run(); }
}`;
  assert.deepEqual(await listed({ BrokenTest }, 'name'), [['a'], ['b']]);
});
