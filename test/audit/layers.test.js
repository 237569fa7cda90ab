import assert from 'node:assert/strict';
import { test } from 'node:test';
import { list } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

// A test whose name has "wired" uses a real server or database.
const SOURCES = {
  'test_shop.py': `import pytest
from django.test import TestCase
from rest_framework.test import APITestCase
from shop import create_app, Client

class CartTest(TestCase):
    def fetch(self):
        return self.client.get("/cart")
    def test_wired_by_helper(self):
        assert self.fetch()
    def test_total(self):
        assert total() == 1

class OrderTest(APITestCase):
    def test_wired_by_base(self):
        assert self.order()

class OwnClientTest(TestCase):
    def setUp(self):
        self.client = Client()
    def test_own_client(self):
        assert self.client.get("key")

@pytest.fixture
def web():
    return create_app().test_client()

def test_wired_by_fixture(web):
    assert web.get("/")
`,
  'shop.test.js': `import request from 'supertest';
import mongoose from 'mongoose';
it('is wired', () => request(app).get('/').expect(200));
it('adds', () => { expect(add(1)).toBe(1); });
describe('store', () => {
  beforeAll(() => mongoose.connect(url));
  it('is wired by its hook', () => { expect(count()).toBe(0); });
});
`,
  'shop_test.go': `package shop
import ("database/sql"; "testing")
func open() *sql.DB { db, _ := sql.Open("sqlite", ""); return db }
func TestWired(t *testing.T) { open() }
func TestAdds(t *testing.T) { add() }
`,
  'src/test/java/ShopTest.java': `import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.SpringBootTest;
@SpringBootTest class ShopTest { @Test void wired() { run(); } }
class SumTest { @Test void adds() { add(); } }
`,
  'ShopTests.cs': `using Xunit;
public class ShopTests {
  [Fact] public void Wired() { var app = new WebApplicationFactory<Program>(); }
  [Fact] public void Adds() { Add(); }
}
`,
  'src/lib.rs': `#[cfg(test)]
mod tests {
    #[tokio::test]
    async fn wired() { sqlx::PgPool::connect(URL).await.unwrap(); }
    #[test]
    fn adds() { add(); }
}
`,
};

for (const [path, source] of Object.entries(SOURCES)) {
  test(`a real server or database makes an integration test in ${path}`, async () => {
    const root = writeProject({
      [path]: source,
      'shop.py': 'class Client: pass\n',
      'Cargo.toml': '[package]\nname = "shop"\n',
    });
    const { tests } = await list({ root, cwd: root });
    assert.ok(tests.length > 1);
    assert.deepEqual(
      tests.map(({ name, layer }) => [name, layer]),
      tests.map(({ name }) => [name, /wired/i.test(name) ? 'integration' : 'unit']),
    );
  });
}

test('counts the browser tests that a make target has pytest collect', async () => {
  const root = writeProject({
    'pytest.ini': '[pytest]\n',
    Makefile: 'e2e:\n\tpytest tests_e2e -o "python_files=browse_*.py"\n',
    'tests/test_sum.py': 'def test_adds():\n    assert add(1)\n',
    'tests_e2e/browse_cart.py': 'def test_pays(page):\n    assert page.title()\n',
  });
  const { tests } = await list({ root, cwd: root });
  assert.deepEqual(
    tests.map(({ layer }) => layer),
    ['unit', 'e2e'],
  );
});
