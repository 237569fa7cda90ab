/**
 * An init script. It reads settings.json beside it, and writes there, for the nth test task, `n.jsonl` as tests finish
 * and JUnit XML in `n/` at the end. `coverage.jsonl` names the coverage reports.
 */
export const INIT_SCRIPT = String.raw`
import groovy.json.JsonOutput
import groovy.json.JsonSlurper

// buildSrc and included builds get init scripts too.
if (gradle.parent != null) return
def scratch = buildscript.sourceFile.parentFile
def wanted = new JsonSlurper().parse(new File(scratch, 'settings.json'), 'UTF-8')
def note = { String name, value -> new File(scratch, name).append(JsonOutput.toJson(value) + '\n', 'UTF-8') }

def testTasksOf = { project ->
  def names = project.tasks.names
  // Android's 'test' runs the same tests once for each variant.
  def variant = ['testDebugUnitTest', 'testAndroidHostTest'].find { it in names } ?: names.find { it ==~ /test\w+DebugUnitTest/ }
  def name = ['jvmTest', 'desktopTest'].find { it in names } ?: variant ?: ['test', 'allTests'].find { it in names }
  name ? [project.tasks.getByName(name)] : []
}
def reportTasksOf = { project ->
  def name = ['koverXmlReportDebug', 'koverXmlReport', 'jacocoTestReport'].find { it in project.tasks.names }
  wanted.coverage && name ? [project.tasks.getByName(name)] : []
}
def alwaysRun = { task ->
  task.outputs.upToDateWhen { false }
  task.outputs.doNotCacheIf('its results have to be new') { true }
}

def patternsByProject = [:].withDefault { [] }
def selectedTasksOf = { projects ->
  wanted.only.collectMany { filter ->
    def tasksOf = { project ->
      def usual = testTasksOf(project)
      def name = filter.tasks.find { it in project.tasks.names }
      name && !usual.any { it.name in filter.tasks } ? [project.tasks.getByName(name)] : usual
    }
    def own = projects.findAll { it.projectDir.canonicalFile == new File(filter.folder).canonicalFile }
    // Any project may compile the sources of a folder that has no test task.
    def tasks = own.collectMany(tasksOf) ?: projects.collectMany(testTasksOf)
    tasks.each { patternsByProject[it.project.path].addAll(filter.patterns) }
  }
}

def reportTasks = []
gradle.projectsEvaluated {
  def projects = gradle.rootProject.allprojects
  def testTasks = wanted.only == null ? projects.collectMany(testTasksOf) : selectedTasksOf(projects)
  reportTasks.addAll(projects.collectMany(reportTasksOf))
  reportTasks.each { task ->
    task.mustRunAfter(testTasks)
    if (task.name.startsWith('jacoco')) task.reports.xml.required.set(true)
    alwaysRun(task)
    task.doLast { task.outputs.files.findAll { it.name.endsWith('.xml') }.each { note('coverage.jsonl', it.path) } }
  }
  if (reportTasks) new File(scratch, 'coverage.jsonl').createNewFile()
  gradle.rootProject.tasks.register('testworthTest') { it.dependsOn(testTasks, reportTasks) }
}

gradle.taskGraph.whenReady { graph ->
  graph.allTasks.findAll { it instanceof AbstractTestTask }.eachWithIndex { task, index ->
    alwaysRun(task)
    task.ignoreFailures = true
    if (wanted.only != null) {
      def patterns = patternsByProject[task.project.path]
      if (!patterns) task.enabled = false
      task.filter.setIncludePatterns(patterns as String[])
      task.filter.failOnNoMatchingTests = false
    }
    task.reports.junitXml.required.set(true)
    task.reports.junitXml.outputLocation.set(new File(scratch, index.toString()))
    if (task.reports.junitXml.hasProperty('mergeReruns')) task.reports.junitXml.mergeReruns.set(true)
    if (task instanceof Test) task.systemProperties(wanted.systemProperties)
    task.addTestListener([
      beforeSuite: { suite -> }, afterSuite: { suite, result -> }, beforeTest: { test -> },
      afterTest: { test, result ->
        def stack = new StringWriter()
        result.exception?.printStackTrace(new PrintWriter(stack))
        note(index + '.jsonl', [
          name: test.displayName, suite: test.className ? [test.className] : [], file: null, line: null,
          status: [SUCCESS: 'passed', FAILURE: 'failed', SKIPPED: 'skipped'][result.resultType.name()],
          duration: (result.endTime - result.startTime) / 1000, failedAttempts: 0,
          message: result.exception?.toString(), detail: stack.toString() ?: null,
        ])
      },
    ] as TestListener)
  }
}
`;
