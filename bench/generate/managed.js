import { spell } from './spell.js';

const gradle = (plugin, mocks) => `plugins { ${plugin} }

dependencies {
  testImplementation("org.junit.jupiter:junit-jupiter:5.11.0")
  testImplementation("${mocks}")
}
`;

export const java = {
  shared: (pack) => ({
    'build.gradle.kts': gradle('java', 'org.mockito:mockito-core:5.14.0'),
    [`src/main/java/${pack}/Rates.java`]: `package ${pack};

class Rates {
  private final int value;
  Rates(int value) { this.value = value; }
  int current() { return value; }
}
`,
    [`src/test/java/${pack}/Support.java`]: `package ${pack};

import static org.junit.jupiter.api.Assertions.assertEquals;

class Support {
  static void expectTotal(int actual, int wanted) { assertEquals(wanted, actual); }
}
`,
  }),
  bodies: ({ name, rate, count, total }) => {
    const make = `${name} subject = new ${name}(new Rates(${rate}));`;
    const check = `assertEquals(${total}, subject.total(${count}));`;
    const stub = ['Rates rates = mock(Rates.class);', `when(rates.current()).thenReturn(${rate});`];
    return {
      direct: [make, check],
      helper: [make, `Support.expectTotal(subject.total(${count}), ${total});`],
      double: [...stub, `${name} subject = new ${name}(rates);`, check],
      unchecked: [make, `subject.total(${count});`],
      tautology: [make, 'assertTrue(true);'],
    };
  },
  unit: (pack, name, tests) => ({
    [`src/main/java/${pack}/${name}.java`]: `package ${pack};

class ${name} {
  private final Rates rates;
  ${name}(Rates rates) { this.rates = rates; }
  int total(int count) { return count * rates.current(); }
}
`,
    [`src/test/java/${pack}/${name}Test.java`]: `package ${pack};

import static org.junit.jupiter.api.Assertions.*;
import static org.mockito.Mockito.*;

import org.junit.jupiter.api.Test;

class ${name}Test {
${spell(tests, '  ', (title) => ['@Test', `void ${title}() {`], '}')}}
`,
  }),
};

export const kotlin = {
  shared: (pack) => ({
    'build.gradle.kts': gradle('kotlin("jvm")', 'io.mockk:mockk:1.13.0'),
    [`src/main/kotlin/${pack}/Rates.kt`]: `package ${pack}\n\nclass Rates(val value: Int) {\n  fun current() = value\n}\n`,
    [`src/test/kotlin/${pack}/Support.kt`]: `package ${pack}

import org.junit.jupiter.api.Assertions.assertEquals

fun expectTotal(actual: Int, wanted: Int) {
  assertEquals(wanted, actual)
}
`,
  }),
  bodies: ({ name, rate, count, total }) => {
    const make = `val subject = ${name}(Rates(${rate}))`;
    const check = `assertEquals(${total}, subject.total(${count}))`;
    const stub = ['val rates = mockk<Rates>()', `every { rates.current() } returns ${rate}`];
    return {
      direct: [make, check],
      helper: [make, `expectTotal(subject.total(${count}), ${total})`],
      double: [...stub, `val subject = ${name}(rates)`, check],
      unchecked: [make, `subject.total(${count})`],
      tautology: [make, 'assertTrue(true)'],
    };
  },
  unit: (pack, name, tests) => ({
    [`src/main/kotlin/${pack}/${name}.kt`]: `package ${pack}

class ${name}(private val rates: Rates) {
  fun total(count: Int) = count * rates.current()
}
`,
    [`src/test/kotlin/${pack}/${name}Test.kt`]: `package ${pack}

import io.mockk.every
import io.mockk.mockk
import org.junit.jupiter.api.Assertions.*
import org.junit.jupiter.api.Test

class ${name}Test {
${spell(tests, '  ', (title) => ['@Test', `fun ${title}() {`], '}')}}
`,
  }),
};

export const csharp = {
  shared: (pack) => ({
    [`src/${pack}.csproj`]: '<Project Sdk="Microsoft.NET.Sdk" />\n',
    'src/Rates.cs': `namespace ${pack};

public interface IRates
{
  int Current();
}

public class Rates(int value) : IRates
{
  public int Current() => value;
}
`,
    [`tests/${pack}.Tests.csproj`]: `<Project Sdk="Microsoft.NET.Sdk">
  <ItemGroup>
    <PackageReference Include="xunit" Version="2.9.0" />
    <PackageReference Include="Moq" Version="4.20.70" />
    <ProjectReference Include="../src/${pack}.csproj" />
  </ItemGroup>
</Project>
`,
    'tests/Support.cs': `using Xunit;

namespace ${pack}.Tests;

static class Support
{
  public static void ExpectTotal(int actual, int wanted) => Assert.Equal(wanted, actual);
}
`,
  }),
  bodies: ({ name, rate, count, total }) => {
    const make = `var subject = new ${name}(new Rates(${rate}));`;
    const check = `Assert.Equal(${total}, subject.Total(${count}));`;
    const stub = ['var rates = new Mock<IRates>();', `rates.Setup(r => r.Current()).Returns(${rate});`];
    return {
      direct: [make, check],
      helper: [make, `Support.ExpectTotal(subject.Total(${count}), ${total});`],
      double: [...stub, `var subject = new ${name}(rates.Object);`, check],
      unchecked: [make, `subject.Total(${count});`],
      tautology: [make, 'Assert.True(true);'],
    };
  },
  unit: (pack, name, tests) => ({
    [`src/${name}.cs`]: `namespace ${pack};

public class ${name}(IRates rates)
{
  public int Total(int count) => count * rates.Current();
}
`,
    [`tests/${name}Tests.cs`]: `using Moq;
using Xunit;

namespace ${pack}.Tests;

public class ${name}Tests
{
${spell(tests, '  ', (title) => ['[Fact]', `public void ${title}()`, '{'], '}')}}
`,
  }),
};
