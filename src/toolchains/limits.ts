/** The settings and flags that decide what a run has to reach, in each tool's spelling. */

/**
 * `threshold`: less is looser. `tolerance` and `retries`: more is looser. `exclusion` names files, and `line-exclusion` code.
 * `on` and `off` are switches that let a bad run pass with that value.
 */
export type LimitKind = 'threshold' | 'tolerance' | 'retries' | 'exclusion' | 'line-exclusion' | 'on' | 'off';

/** Each pattern is for a file's name and a setting's keys, joined by spaces. A flag's keys are its program and itself. */
const LIMITS: [tool: string, kind: LimitKind, pattern: RegExp][] = [
  ['Jest', 'threshold', / coverageThreshold\b/],
  ['Jest', 'exclusion', / (?:--)?(?:coveragePathIgnorePatterns|collectCoverageFrom)$/],
  [
    'Vitest',
    'threshold',
    / (?:--)?coverage[ .](?:thresholds(?!.*(?:perFile|autoUpdate))|(?:lines|branches|functions|statements|100)$)/,
  ],
  ['Vitest', 'exclusion', / (?:--)?coverage[ .]exclude$/],
  ['nyc', 'threshold', /(?:^\.?| )(?:nyc|c8)\S* (?:--)?(?:lines|branches|functions|statements|100)$/],
  ['nyc', 'exclusion', /(?:^\.?| )(?:nyc|c8)\S* (?:(?:--)?exclude|-x)$/],
  ['nyc', 'off', /(?:^\.?| )(?:nyc|c8)\S* (?:--)?check-?[cC]overage$/],
  ['Node', 'threshold', / --test-coverage-(?:lines|branches|functions)$/],
  ['Karma', 'threshold', / coverageReporter check \w+ \w+$/],
  ['JavaScript', 'on', / (?:--)?(?:passWithNoTests|pass-with-no-tests|dangerouslyIgnoreUnhandledErrors)$/],
  [
    'JavaScript',
    'retries',
    /^\.?(?:vite|playwright|cypress|mocha).* (?:retry|retries(?: runMode)?)$|(?:vitest|playwright|mocha) (?:--retry|(?:--)?retries)$/,
  ],
  ['coverage.py', 'threshold', /report fail_under$| --cov-fail-under$|(?:coverage|diff-cover) --fail-under$/],
  ['coverage.py', 'exclusion', /(?:run|report) omit$|coverage --omit$/],
  ['coverage.py', 'line-exclusion', /report exclude_(?:lines|also)$/],
  ['pytest', 'retries', /pytest.* (?:--)?(?:reruns|retries)$/],
  ['SimpleCov', 'threshold', / minimum_coverage/],
  ['SimpleCov', 'tolerance', / maximum_coverage_drop/],
  ['SimpleCov', 'exclusion', / add_filter\b/],
  ['RSpec', 'retries', / default_retry_count\b/],
  ['Kover', 'threshold', / (?:minBound|bound minValue)\b/],
  ['Kover', 'exclusion', /kover.* excludes (?:classes|packages)\b/i],
  ['Kover', 'line-exclusion', /kover.* excludes annotatedBy\b/i],
  ['Kover', 'on', / warningInsteadOfFailure(?: set)?$/],
  ['JaCoCo', 'threshold', / limit minimum\b|properties \S*(?:jacoco|coverage)\S*(?:ratio|minimum|threshold)$/i],
  ['JaCoCo', 'tolerance', / limit maximum\b/],
  ['JaCoCo', 'exclusion', /jacoco.* excludes?(?: listOf| setOf)?$/i],
  ['JaCoCo', 'off', /jacoco.*haltOnFailure$|violationRules (?:isF|f)ailOnViolation$/],
  [
    'Maven',
    'on',
    /^pom\.xml (?!.* profile ).*(?:(?:surefire|failsafe)-plugin configuration (?:skip|skipTests|skipITs|testFailureIgnore)|properties (?:skipTests|skipITs|maven\.test\.(?:skip|failure\.ignore)))$/,
  ],
  ['Maven', 'retries', /(?: |-D|\.)rerunFailingTestsCount$/],
  [
    'Gradle',
    'on',
    /^\S+\.gradle\S* (?!.* (?:if|else) )(?:.* )?(?:test|Test|unitTests|[a-z]+Test) (?:.* )?ignoreFailures(?: set)?$/,
  ],
  [
    'Gradle',
    'off',
    /^\S+\.gradle\S* (?:tasks )?(?:(?:named |withType )?(?:test|Test)|jacocoTestCoverageVerification) (?:configureEach )?(?:enabled|isEnabled|onlyIf)$/,
  ],
  ['Gradle', 'retries', / retry maxRetries(?: set)?$/],
  ['coverlet', 'threshold', /(?:PropertyGroup(?: if)? |p:)Threshold$|coverlet --threshold$/],
  ['coverlet', 'exclusion', /(?:PropertyGroup(?: if)? |Configuration |p:)Exclude(?:ByFile)?$/],
  ['coverlet', 'line-exclusion', /[ :]ExcludeByAttribute$/],
  ['Cargo', 'threshold', /tarpaulin.* (?:--)?fail-under$| --fail-under-(?:lines|functions|regions)$/],
  ['Cargo', 'tolerance', / --fail-uncovered-(?:lines|functions|regions)$/],
  ['Cargo', 'exclusion', /tarpaulin.* (?:--)?exclude-files$| --?ignore-filename-regex$/],
  ['nextest', 'retries', /nextest.* (?:--)?retries(?: count)?$/],
  ['Go', 'threshold', /^\.?testcoverage\S+ (?:override )?threshold\b/],
  ['Go', 'exclusion', /^\.?testcoverage\S+ exclude paths$/],
  ['Go', 'retries', / --(?:rerun-fails|flake-attempts)$/],
  ['Xcode', 'retries', /xcodebuild -retry-tests-on-failure$/],
  ['Codecov', 'threshold', /^\.?codecov.* (?:status|statuses) .*target$/],
  ['Codecov', 'tolerance', /^\.?codecov.* (?:status|statuses) .*threshold$/],
  ['Codecov', 'exclusion', /^\.?codecov\S+ (?:coverage )?ignore$/],
  ['Codecov', 'on', /^\.?codecov.* status .*informational$/],
  ['CI', 'retries', / step retries$/],
];

/** A comment or attribute that takes code out of coverage. */
export const COVERAGE_PRAGMA =
  /(?:\/\/|\/\*)\s*(?:(?:istanbul|[cv]8) ignore(?! (?:stop|end))|node:coverage (?:ignore|disable)|coverage[-:]ignore)|#\s*(?:pragma:? no ?cover|:nocov:)|\[(?:[\w.]+\.)?ExcludeFromCodeCoverage|#!?\[(?:cfg\(not\(tarpaulin_include|(?:cfg_attr\(.*)?coverage\(off)|(?:\/\/|#)\s*LCOV_EXCL_(?:LINE|START)/;

/** Code that no test is meant to run, which most projects exclude. */
export const NEVER_RUN =
  /pragma|TYPE_CHECKING|__main__|__name__|NotImplemented|AssertionError|assert_never|abstract|overload|Protocol|__repr__|\\?\.\\?\.\\?\.|\.\{3\}|if (?:0|False)\b|debug|Generated|Obsolete|ExcludeFrom|Preview|unreachable/i;

export function limitOf(fileName: string, keys: readonly string[]): { tool: string; kind: LimitKind } | undefined {
  const text = [fileName, ...keys].join(' ');
  const [tool, kind] = LIMITS.find(([, , pattern]) => pattern.test(text)) ?? [];
  return tool && kind ? { tool, kind } : undefined;
}
