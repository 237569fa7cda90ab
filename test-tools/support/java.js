// Java sources for the Maven and Gradle tests, each under a module's folder.

const HEAD = 'package shop;\nimport org.junit.jupiter.api.*;\n';

export const priceFiles = (module) => ({
  [`${module}/src/main/java/shop/Price.java`]: `package shop;
public interface Price {
  static int of(int count) {
    if (count >= 10) return count * 4;
    return count * 5;
  }
  static int refund(int amount) { return -amount; }
}`,
  [`${module}/src/test/java/shop/PriceTest.java`]: `${HEAD}class PriceTest {
  @Test void adds() { Assertions.assertEquals(10, Price.of(2)); }
  @Test void rounds() {
    Assertions.assertEquals(4, Price.of(1));
  }
  @Disabled @Test void later() {}
}`,
});

export const passingTest = (module) => ({
  [`${module}/src/test/java/shop/ATest.java`]: `${HEAD}class ATest { @Test void opens() {} }`,
});

export const brokenTest = (module) => ({
  [`${module}/src/test/java/shop/BrokenTest.java`]: `${HEAD}class BrokenTest { int count = ; }`,
});

/** It names its own process and that of the build, for `runUntilHang`. */
export const hangingTest = (module) => ({
  [`${module}/src/test/java/shop/ZTest.java`]: `${HEAD}class ZTest {
  @Test void hangs() throws Exception {
    Thread.sleep(2000);
    ProcessHandle self = ProcessHandle.current();
    java.nio.file.Files.writeString(java.nio.file.Path.of("hanging"), self.pid() + "," + self.parent().get().pid());
    Thread.sleep(300_000);
  }
}`,
});
