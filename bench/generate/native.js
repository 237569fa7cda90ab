import { spell } from './spell.js';

export const go = {
  shared: (pack) => ({
    'go.mod': `module example.com/${pack}\n\ngo 1.22\n\nrequire github.com/stretchr/testify v1.9.0\n`,
    'rates.go': `package ${pack}

type Rates interface{ Current() int }
type Fixed int

func (f Fixed) Current() int { return int(f) }
`,
    'support_test.go': `package ${pack}

import (
  "testing"

  "github.com/stretchr/testify/mock"
)

type MockRates struct{ mock.Mock }

func (m *MockRates) Current() int { return m.Called().Int(0) }

func expectTotal(t *testing.T, actual, wanted int) {
  if actual != wanted {
    t.Fatalf("got %d", actual)
  }
}
`,
  }),
  bodies: ({ name, rate, count, total }) => {
    const make = `subject := ${name}{Fixed(${rate})}`;
    const check = `assert.Equal(t, ${total}, subject.Total(${count}))`;
    return {
      direct: [make, check],
      helper: [make, `expectTotal(t, subject.Total(${count}), ${total})`],
      double: ['rates := new(MockRates)', `rates.On("Current").Return(${rate})`, `subject := ${name}{rates}`, check],
      unchecked: [make, `subject.Total(${count})`],
      tautology: ['assert.True(t, true)'],
    };
  },
  unit: (pack, name, tests) => ({
    [`${name.toLowerCase()}.go`]: `package ${pack}

type ${name} struct{ rates Rates }

func (s ${name}) Total(count int) int { return count * s.rates.Current() }
`,
    [`${name.toLowerCase()}_test.go`]: `package ${pack}

import (
  "testing"

  "github.com/stretchr/testify/assert"
)

${spell(tests, '', (title) => [`func Test${name}_${title}(t *testing.T) {`], '}')}`,
  }),
};

export const rust = {
  shared: (pack, names) => ({
    'Cargo.toml': `[package]\nname = "${pack}"\nversion = "0.1.0"\nedition = "2021"\n\n[dependencies]\nmockall = "0.13"\n`,
    'src/lib.rs': `${names.map((name) => `pub mod ${name.toLowerCase()};\n`).join('')}
#[mockall::automock]
pub trait Rates {
  fn current(&self) -> i32;
}

pub struct Fixed(pub i32);

impl Rates for Fixed {
  fn current(&self) -> i32 { self.0 }
}
`,
    'tests/support/mod.rs': 'pub fn expect_total(actual: i32, wanted: i32) {\n  assert_eq!(actual, wanted);\n}\n',
  }),
  bodies: ({ name, rate, count, total }) => {
    const make = `let subject = ${name}(Fixed(${rate}));`;
    const check = `assert_eq!(subject.total(${count}), ${total});`;
    const stub = ['let mut rates = MockRates::new();', `rates.expect_current().return_const(${rate});`];
    return {
      direct: [make, check],
      helper: [make, `support::expect_total(subject.total(${count}), ${total});`],
      double: [...stub, `let subject = ${name}(rates);`, check],
      unchecked: [make, `subject.total(${count});`],
      tautology: [make, 'assert!(true);'],
    };
  },
  unit: (pack, name, tests) => ({
    [`src/${name.toLowerCase()}.rs`]: `use crate::Rates;

pub struct ${name}<R>(pub R);

impl<R: Rates> ${name}<R> {
  pub fn total(&self, count: i32) -> i32 { count * self.0.current() }
}
`,
    [`tests/${name.toLowerCase()}.rs`]: `mod support;
use ${pack}::${name.toLowerCase()}::${name};
use ${pack}::{Fixed, MockRates};

${spell(tests, '', (title) => ['#[test]', `fn ${title}() {`], '}')}`,
  }),
};

export const swift = {
  shared: (pack) => ({
    'Package.swift': `// swift-tools-version:5.9
import PackageDescription

let package = Package(
  name: "${pack}",
  targets: [.target(name: "${pack}"), .testTarget(name: "${pack}Tests", dependencies: ["${pack}"])]
)
`,
    [`Sources/${pack}/Rates.swift`]: `protocol Rates {
  func current() -> Int
}

struct Fixed: Rates {
  let value: Int
  func current() -> Int { value }
}
`,
    [`Tests/${pack}Tests/Support.swift`]: `import XCTest
@testable import ${pack}

final class MockRates: Rates {
  var result = 0
  func current() -> Int { result }
}

func expectTotal(_ actual: Int, _ wanted: Int) {
  XCTAssertEqual(actual, wanted)
}
`,
  }),
  bodies: ({ name, rate, count, total }) => {
    const make = `let subject = ${name}(rates: Fixed(value: ${rate}))`;
    const check = `XCTAssertEqual(subject.total(${count}), ${total})`;
    return {
      direct: [make, check],
      helper: [make, `expectTotal(subject.total(${count}), ${total})`],
      double: ['let rates = MockRates()', `rates.result = ${rate}`, `let subject = ${name}(rates: rates)`, check],
      unchecked: [make, `_ = subject.total(${count})`],
      tautology: [make, 'XCTAssertTrue(true)'],
    };
  },
  unit: (pack, name, tests) => ({
    [`Sources/${pack}/${name}.swift`]: `struct ${name} {
  let rates: Rates
  func total(_ count: Int) -> Int { count * rates.current() }
}
`,
    [`Tests/${pack}Tests/${name}Tests.swift`]: `import XCTest
@testable import ${pack}

final class ${name}Tests: XCTestCase {
${spell(tests, '  ', (title) => [`func test_${title}() {`], '}')}}
`,
  }),
};
