import { spell } from './spell.js';

export const typescript = {
  shared: (pack) => ({
    'package.json': `{ "name": "${pack}", "type": "module", "devDependencies": { "vitest": "^3.0.0" } }\n`,
    'src/rates.ts':
      'export class Rates {\n  constructor(private value: number) {}\n  current() { return this.value; }\n}\n',
    'test/support.ts': `import { expect } from 'vitest';
export function expectTotal(actual: number, wanted: number) {
  expect(actual).toBe(wanted);
}
`,
  }),
  bodies: ({ name, rate, count, total }) => {
    const make = `const subject = new ${name}(new Rates(${rate}));`;
    const check = `expect(subject.total(${count})).toBe(${total});`;
    return {
      direct: [make, check],
      helper: [make, `expectTotal(subject.total(${count}), ${total});`],
      double: [
        `const rates = { current: vi.fn().mockReturnValue(${rate}) };`,
        `const subject = new ${name}(rates);`,
        check,
      ],
      unchecked: [make, `subject.total(${count});`],
      tautology: [make, 'expect(true).toBe(true);'],
    };
  },
  unit: (_, name, tests) => ({
    [`src/${name}.ts`]: `import type { Rates } from './rates';
export class ${name} {
  constructor(private rates: Pick<Rates, 'current'>) {}
  total(count: number) { return count * this.rates.current(); }
}
`,
    [`test/${name}.test.ts`]: `import { describe, expect, it, vi } from 'vitest';
import { ${name} } from '../src/${name}';
import { Rates } from '../src/rates';
import { expectTotal } from './support';

describe('${name}', () => {
${spell(tests, '  ', (title) => [`it('${title}', () => {`], '});')}});
`,
  }),
};

export const python = {
  shared: (pack) => ({
    'pyproject.toml': `[project]\nname = "${pack}"\n\n[dependency-groups]\ndev = ["pytest"]\n`,
    [`${pack}/__init__.py`]: '',
    [`${pack}/rates.py`]: `class Rates:
  def __init__(self, value):
    self.value = value

  def current(self):
    return self.value
`,
    'tests/__init__.py': '',
    'tests/support.py': 'def expect_total(actual, wanted):\n  assert actual == wanted\n',
  }),
  bodies: ({ name, rate, count, total }) => {
    const make = `subject = ${name}(Rates(${rate}))`;
    const check = `assert subject.total(${count}) == ${total}`;
    return {
      direct: [make, check],
      helper: [make, `expect_total(subject.total(${count}), ${total})`],
      double: ['rates = Mock(spec=Rates)', `rates.current.return_value = ${rate}`, `subject = ${name}(rates)`, check],
      unchecked: [make, `subject.total(${count})`],
      tautology: [make, 'assert True'],
    };
  },
  unit: (pack, name, tests) => {
    const module = name.toLowerCase();
    const filled = tests.map(({ title, body }) => ({ title, body: body.length > 0 ? body : ['pass'] }));
    return {
      [`${pack}/${module}.py`]: `class ${name}:
  def __init__(self, rates):
    self.rates = rates

  def total(self, count):
    return count * self.rates.current()
`,
      [`tests/test_${module}.py`]: `from unittest.mock import Mock

from ${pack}.${module} import ${name}
from ${pack}.rates import Rates
from .support import expect_total

${spell(filled, '', (title) => [`def test_${title}():`])}`,
    };
  },
};

export const ruby = {
  shared: () => ({
    Gemfile: 'gem "rspec"\n',
    'lib/rates.rb':
      'class Rates\n  attr_reader :current\n\n  def initialize(value)\n    @current = value\n  end\nend\n',
    'spec/spec_helper.rb': `require_relative "../lib/rates"

module Totals
  def expect_total(actual, wanted)
    expect(actual).to eq(wanted)
  end
end

RSpec.configure { |config| config.include Totals }
`,
  }),
  bodies: ({ name, rate, count, total }) => {
    const make = `item = ${name}.new(Rates.new(${rate}))`;
    const check = `expect(item.total(${count})).to eq(${total})`;
    return {
      direct: [make, check],
      helper: [make, `expect_total(item.total(${count}), ${total})`],
      double: [`rates = instance_double(Rates, current: ${rate})`, `item = ${name}.new(rates)`, check],
      unchecked: [make, `item.total(${count})`],
      tautology: [make, 'expect(true).to eq(true)'],
    };
  },
  unit: (_, name, tests) => ({
    [`lib/${name.toLowerCase()}.rb`]: `class ${name}
  def initialize(rates)
    @rates = rates
  end

  def total(count)
    count * @rates.current
  end
end
`,
    [`spec/${name.toLowerCase()}_spec.rb`]: `require "spec_helper"
require_relative "../lib/${name.toLowerCase()}"

RSpec.describe ${name} do
${spell(tests, '  ', (title) => [`it "${title}" do`], 'end')}end
`,
  }),
};
