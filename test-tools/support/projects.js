// One small project for each toolchain. In each, the tests run part of `price` and none of `refund`.

export const VITEST = `
  -- package.json --
  { "type": "module", "devDependencies": { "vitest": "*" } }
  -- vitest.config.js --
  export default { test: { coverage: { include: ['src/**'] } } };
  -- src/price.js --
  export function price(count) {
    if (count >= 10) {
      return count * 4;
    }
    return count * 5;
  }
  -- src/refund.js --
  export function refund(amount) {
    return -amount;
  }
  -- test/price.test.js --
  import { expect, it } from 'vitest';
  import { price } from '../src/price.js';
  it('charges five each', () => expect(price(2)).toBe(10));
`;

export const PYTEST = `
  -- pyproject.toml --
  [tool.pytest.ini_options]
  pythonpath = ["src"]
  -- src/shop/__init__.py --
  -- src/shop/price.py --
  """Prices."""
  def price(count):
      if count >= 10:
          return count * 4
      return count * 5
  -- src/shop/refund.py --
  def refund(amount):
      return -amount
  -- tests/test_price.py --
  from shop.price import price
  def test_charges_five_each():
      assert price(2) == 10
`;

export const GO = `
  -- go.mod --
  module example.com/shop/v2
  go 1.19
  -- price/price.go --
  package price
  func Price(count int) int {
    if count >= 10 {
      return count * 4
    }
    return count * 5
  }
  -- price/refund.go --
  package price
  func Refund(amount int) int {
    return -amount
  }
  -- price/price_test.go --
  package price
  import "testing"
  func TestChargesFiveEach(t *testing.T) {
    if Price(2) != 10 {
      t.Fatal("wrong price")
    }
  }
  -- till/till_test.go --
  package till
  import ("testing"; "example.com/shop/v2/price")
  func TestChargesNothingForNothing(t *testing.T) {
    if price.Price(0) != 0 {
      t.Fatal("wrong price")
    }
  }
`;

export const MAVEN = `
  -- pom.xml --
  <project xmlns="http://maven.apache.org/POM/4.0.0">
    <modelVersion>4.0.0</modelVersion>
    <groupId>com.example</groupId><artifactId>shop</artifactId><version>1</version>
    <properties><maven.compiler.release>11</maven.compiler.release></properties>
    <dependencies>
      <dependency>
        <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.11.4</version>
        <scope>test</scope>
      </dependency>
    </dependencies>
    <build><plugins>
      <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
      <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.2</version></plugin>
      <plugin><groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId><version>0.8.13</version></plugin>
    </plugins></build>
  </project>
  -- src/main/java/com/example/Price.java --
  package com.example;
  class Price {
    static int of(int count) {
      if (count >= 10) {
        return count * 4;
      }
      return count * 5;
    }
  }
  -- src/main/java/com/example/Refund.java --
  package com.example;
  class Refund {
    static int of(int amount) {
      return -amount;
    }
  }
  -- src/test/java/com/example/PriceTest.java --
  package com.example;
  import static org.junit.jupiter.api.Assertions.assertEquals;
  import org.junit.jupiter.api.Test;
  class PriceTest {
    @Test void chargesFiveEach() {
      assertEquals(10, Price.of(2));
    }
  }
`;

// These two have no tests yet.

export const DJANGO = {
  'requirements.txt': 'django\n',
  'manage.py': `import os, sys
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "settings")
from django.core.management import execute_from_command_line
if __name__ == "__main__":
    execute_from_command_line(sys.argv)
`,
  'settings.py': `SECRET_KEY = "key"
INSTALLED_APPS = ["shop"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "real.sqlite3"}}
`,
  'shop/__init__.py': '',
};

export const RAILS = {
  Gemfile: "gem 'railties'\n",
  'bin/rails': `APP_PATH = File.expand_path('../config/application', __dir__)\nrequire 'rails/commands'\n`,
  'config.ru': '',
  'config/application.rb': `require 'logger'
require 'rails'
require 'action_controller/railtie'
require 'rails/test_unit/railtie'
class Shop < Rails::Application
  config.eager_load = false
end
`,
  'test/test_helper.rb': "require_relative '../config/application'\nShop.initialize!\nrequire 'rails/test_help'\n",
};
