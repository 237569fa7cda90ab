// The build files around jvm-modules.js.
import { KOTLIN, LIBRARIES, source, SOURCES } from './jvm-modules.js';

const MODULES = Object.keys(LIBRARIES);
const coordinates = (text) =>
  text.replace(/(.*):(.*):(.*)/, '<groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version>');
const dependency = (text) => `<dependency>${coordinates(text)}</dependency>`;
const plugin = (text, ...goals) =>
  `<plugin>${coordinates(text)}<executions><execution><goals>${goals.map((goal) => `<goal>${goal}</goal>`).join('')}</goals></execution></executions></plugin>`;

const KOTLIN_BUILD = `<build><testSourceDirectory>src/test/kotlin</testSourceDirectory>
  <plugins>${plugin(`org.jetbrains.kotlin:kotlin-maven-plugin:${KOTLIN}`, 'test-compile')}</plugins></build>`;

function pomOf(module) {
  const libraries = [LIBRARIES[module], ...(module === 'kt' ? [`org.jetbrains.kotlin:kotlin-stdlib:${KOTLIN}`] : [])];
  return `<project><modelVersion>4.0.0</modelVersion><parent>${coordinates('shop:shop:1')}</parent><artifactId>${module}</artifactId>
    <dependencies>${libraries.map(dependency).join('')}</dependencies>${module === 'kt' ? KOTLIN_BUILD : ''}</project>`;
}

export const REACTOR = {
  ...SOURCES,
  ...source('five', 'CartIT', 'class CartIT {\n  @Test void adds() {}\n  @Test void ships() {}\n}'),
  ...Object.fromEntries(MODULES.map((module) => [`${module}/pom.xml`, pomOf(module)])),
  'pom.xml': `<project><modelVersion>4.0.0</modelVersion>${coordinates('shop:shop:1')}<packaging>pom</packaging>
    <modules>${MODULES.map((module) => `<module>${module}</module>`).join('')}</modules>
    <properties><maven.compiler.release>11</maven.compiler.release></properties>
    <build><plugins>
      ${plugin('org.apache.maven.plugins:maven-compiler-plugin:3.13.0')}
      ${plugin('org.apache.maven.plugins:maven-surefire-plugin:3.5.2')}
      ${plugin('org.apache.maven.plugins:maven-failsafe-plugin:3.5.2', 'integration-test', 'verify')}
    </plugins></build></project>`,
};

function scriptOf(module) {
  const use = { four: 'useJUnit', ng: 'useTestNG' }[module] ?? 'useJUnitPlatform';
  return `plugins { id ${module === 'kt' ? `'org.jetbrains.kotlin.jvm' version '${KOTLIN}'` : "'java'"} }
repositories { mavenCentral() }
dependencies {
  testImplementation '${LIBRARIES[module]}'
  testRuntimeOnly 'org.junit.platform:junit-platform-launcher:1.11.4'
}
test { ${use}() }
${module === 'five' ? 'testing.suites { integrationTest(JvmTestSuite) { useJUnitJupiter("5.11.4") } }' : ''}`;
}

export const GRADLE_BUILD = {
  ...SOURCES,
  ...source('five', 'CartIT', 'class CartIT {\n  @Test void adds() {}\n  @Test void ships() {}\n}', 'integrationTest'),
  ...Object.fromEntries(MODULES.map((module) => [`${module}/build.gradle`, scriptOf(module)])),
  'settings.gradle': `pluginManagement { repositories { mavenCentral() } }\ninclude '${MODULES.join("', '")}'`,
  'gradle.properties': 'org.gradle.isolated-projects=true\norg.gradle.unsafe.isolated-projects=true',
};
