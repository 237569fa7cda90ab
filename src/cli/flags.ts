import { InvalidArgumentError, Option } from 'commander';
import type { AuditOptions, FindingOptions } from '../commands/audit/index.js';
import type { DiffOptions } from '../commands/diff/index.js';
import { CONFIDENCES, SEVERITIES } from '../model/findings.js';
import { GRADLE_STYLES, PLATFORM_CHOICES } from '../model/smoke.js';
import type { ProveOptions } from '../commands/prove/index.js';
import type { PruneOptions } from '../commands/prune/index.js';
import type { RunOptions } from '../commands/run/index.js';
import type { SmokeOptions } from '../commands/smoke/index.js';

/** Every flag, as commander names it. A flag means the same in each command that has it. */
export interface Flags
  extends
    Omit<AuditOptions, 'paths' | 'cwd' | 'onProgress' | 'rules' | 'coverageFiles'>,
    Pick<DiffOptions, 'head' | 'staged' | 'accept'>,
    Pick<ProveOptions, 'deep' | 'timeLimit'>,
    Pick<PruneOptions, 'runDir' | 'sample' | 'verify'>,
    Pick<SmokeOptions, 'platform' | 'outDir' | 'check' | 'generate' | 'gradleStyle'>,
    Pick<RunOptions, 'timeout' | 'parallel' | 'coverage' | 'skipEmpty' | 'requireTests' | 'repeat' | 'dryRun'>,
    Pick<RunOptions, 'record' | 'budget' | 'shard' | 'args'> {
  command: string;
  markdownOnly?: boolean;
  upload?: boolean;
  allowRun?: boolean;
  allowFailures?: boolean;
  results?: string[];
  coverageFile?: string[];
  backlog?: boolean;
  backlogFile?: string;
  select?: string;
  logDir?: string;
  rule?: Record<string, string>;
  format: string;
  output?: string;
  verbose?: boolean;
  /** No flag: the root that `--root` or the operands give, for what the command line itself writes. */
  rootOf(): string;
}

function addValue(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function addRule(value: string, earlier: Flags['rule']): Flags['rule'] {
  const [, id, level] = /^([^=]+)=(.+)$/.exec(value) ?? [];
  if (!id || !level) throw new InvalidArgumentError('Write it as id=severity or id=off.');
  return { ...earlier, [id]: level };
}

export function rootOption(): Option {
  return new Option('--root <dir>', 'the folder that paths are relative to (default: the git top level)');
}

export function rootOptions(): Option[] {
  return [
    rootOption(),
    new Option('--config <file>', 'the config file (default: testworth.config.json or .yaml, or package.json)'),
  ];
}

export function scopeOptions(): Option[] {
  return [
    new Option('--files <glob>', 'report only on files that match (repeatable)').argParser(addValue),
    ...rootOptions(),
  ];
}

function resultsOption(): Option {
  return new Option(
    '--results <file>',
    'join these test results; each file or folder is one run (repeatable)',
  ).argParser(addValue);
}

export function auditOptions(): Option[] {
  return [
    new Option('--coverage-file <report>', 'read this coverage report, not those found (repeatable)').argParser(
      addValue,
    ),
    resultsOption(),
    new Option('--patch <file>', 'write the safe corrections as a diff that git apply takes'),
    new Option('--backlog', 'add chosen findings to docs/refactoring-backlog.md'),
    new Option('--backlog-file <file>', 'add them to this file instead'),
    new Option('--select <numbers|all>', 'the findings for the backlog, such as 1,4; else you are asked'),
  ];
}

export function mocksOptions(): Option[] {
  return [new Option('--log-dir <dir>', 'also write the YAML log and its diagnostics twin in this folder')];
}

export function pruneOptions(): Option[] {
  return [
    new Option('--run-dir <dir>', 'the folder that gets selenium-audit/ (default: tmp in the root)'),
    new Option('--verify <csv>', 're-check a CSV that is old or was edited, and correct it in place'),
    new Option('--sample <n>', 'show n covered tests beside their citations').argParser(Number),
    new Option('--patch <file>', 'write the HIGH deletions as a diff that git apply takes'),
  ];
}

export function smokeOptions(): Option[] {
  return [
    new Option('--platform <name>', 'plan only this platform; both is ios and android').choices(PLATFORM_CHOICES),
    resultsOption(),
    new Option('--out-dir <dir>', 'where the plan and the generated files go (default: ci-smoke in the root)'),
    new Option(
      '--check',
      'write nothing, and exit 1 when a test file is in no tier, or the generated files do not run the plan',
    ),
    new Option('--generate', 'write the CI files, the reports and the workbook; saved tiers are kept'),
    new Option('--gradle-style <style>', 'how Gradle selects a tier; filter unless given').choices(GRADLE_STYLES),
    new Option('--markdown-only', 'write the reports as Markdown, without the workbook'),
    new Option('--upload', 'write the reports, and send the workbook to the configured Google Drive folder'),
  ];
}

export function mcpOptions(): Option[] {
  return [new Option('--allow-run', "also offer the run and prove tools, which execute the project's tests")];
}

function changedBaseOption(): Option {
  return new Option(
    '--base <ref>',
    "the git ref for --changed (default: the pull request's target, or the default branch)",
  );
}

export function runOptions(): Option[] {
  // The library checks the numbers, as it does for any caller.
  return [
    new Option('--timeout <seconds>', 'end a suite that takes longer (default: 300)').argParser(Number),
    new Option('--parallel', 'run suites side by side, one for each core (the default)'),
    new Option('--no-parallel', 'run one suite at a time'),
    new Option('--coverage', 'also measure line coverage'),
    new Option('--allow-failures', 'exit 0 whatever the statuses are'),
    new Option('--skip-empty', 'do not start a suite that has no test files'),
    new Option('--require-tests', 'fail a suite that runs no test'),
    new Option('--repeat <n>', 'run n times, shuffled where the runner can, and report flaky tests').argParser(Number),
    new Option('--record', 'keep what each test reaches, in .testworth/record'),
    new Option('--changed', 'run only the tests that the changes since --base may fail'),
    changedBaseOption(),
    new Option('--budget <seconds>', 'run the tests that reach most in this time; needs a record').argParser(Number),
    new Option('--shard <i/n>', 'run one of n parts of equal time, which together run each test once'),
    new Option('--dry-run', 'print the commands, and start none'),
  ];
}

/** The library's options for the flags of `gateOptions`. */
export function findingOptionsOf(flags: Flags): FindingOptions {
  const { failOn, minConfidence, changed, base, baseline, updateBaseline, force } = flags;
  // The library checks the ids and severities, as it does for any caller.
  const rules = flags.rule as FindingOptions['rules'];
  return { failOn, minConfidence, rules, changed, base, baseline, updateBaseline, force };
}

function severityOptions(usualGate: string): Option[] {
  return [
    new Option('--fail-on <severity>', `exit 1 on a finding this severe or worse; ${usualGate}`).choices([
      ...SEVERITIES,
      'never',
    ]),
    new Option('--min-confidence <level>', 'leave out less sure findings; medium unless configured').choices(
      CONFIDENCES,
    ),
    new Option('--rule <id=severity|off>', "set a rule's severity, or turn it off (repeatable)").argParser(addRule),
  ];
}

export function diffOptions(): Option[] {
  return [
    new Option(
      '--base <ref>',
      "compare with the merge base of this ref (default: the pull request's target, or the default branch)",
    ),
    new Option('--head <ref>', 'judge this commit, and not the working tree'),
    new Option('--staged', 'judge the index, and not the working tree'),
    new Option('--accept <fingerprint|all>', 'pass a finding that a reviewer has seen (repeatable)').argParser(
      addValue,
    ),
    ...severityOptions('high unless the config is stricter'),
  ];
}

export function proveOptions(): Option[] {
  return [
    new Option('--deep', 'break single lines too, and not only whole functions'),
    new Option('--changed', 'break only the functions and lines that changed since --base'),
    changedBaseOption(),
    new Option('--time-limit <seconds>', 'stop after this long, and report what is known by then').argParser(Number),
    new Option('--shard <i/n>', 'take one of n parts, which together break each function once'),
    ...severityOptions('high unless the config is stricter'),
  ];
}

export function gateOptions(): Option[] {
  return [
    ...severityOptions('critical unless configured'),
    new Option('--changed', 'report only on the files that changed since --base'),
    new Option('--base <ref>', 'the git ref that "changed" is against (default: HEAD~1)'),
    new Option('--baseline <file>', 'the baseline file (default: testworth-baseline.json)'),
    new Option('--no-baseline', 'read no baseline, and show and gate on every finding'),
    new Option('--update-baseline', "record today's findings, so that later runs gate on new ones only"),
  ];
}

export function outputOptions(formats: object): Option[] {
  return [
    new Option('--format <format>', 'the output format').choices(Object.keys(formats)).default('terminal'),
    new Option('--output <file>', 'write the result to this file, not to stdout'),
    new Option('--force', 'replace a file that testworth did not write, or that was edited since'),
    new Option('--no-cache', 'neither read nor write the cache'),
    new Option('--verbose', 'show everything that the terminal output would count or cut'),
  ];
}
