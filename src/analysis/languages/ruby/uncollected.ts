/** Files and methods that were meant as tests, and that RSpec or Minitest never runs. */
import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Routine } from '../../../model/code.js';
import { pathsBelow } from '../../../model/layout.js';
import type { Omission } from '../../../model/tests.js';
import type { Site } from '../contract/conventions.js';
import { filesLike } from '../contract/layout-files.js';
import { type Kept, remembered } from '../contract/memo.js';
import type { CodeFile, Repository, Resolver } from '../contract/names.js';
import { isOrphan, looksChecked } from '../contract/orphans.js';
import { enclosingCallName, GROUP, macrosIn } from './outline.js';
import { runnerAt } from './runner.js';
import { holdsTests } from './test-classes.js';

const PICKED = { rspec: /_spec\.rb$/, minitest: /_(?:test|spec)\.rb$|(?:^|\/)(?:test|spec|tc|ts)_[^/]*$/ };
const NOT_RUN_ALONE =
  /(?:^|\/)(?:support|shared\w*|fixtures?|examples?|templates?|dummy|helpers?|bench\w*|manual)\/|helper\.rb$/;
const RUNNER_SETTINGS =
  /(?:^|\/)(?:\.rspec\w*|Rakefile|Makefile|\w+_helper\.rb|helper\.rb|[^/]+\.rake)$|^\.github\/workflows\//;
const RUN_ON_DEMAND = /\bdescribe\b.*\bENV\b/;
const NEAR_MISS = /^(?:tset|tets|tes|tst|est|etst|teest|ttest|Test|should|it)_|^test[A-Z]|^tests_/;
const PUT_ASIDE = /^(?:_+|x+_?|(?:no|dont|skip|disabled?|off|broken|todo|pending)_?)test_/;
const HELPER =
  /^(?:assert|refute|check|verify|validate|expect|ensure|run|with|setup|teardown|before|after|wait|stub|mock|create|build|make|sign|log|visit|fill|click)(?:_|$)|[?!=]$/;

interface RunnerSettings {
  texts: string[];
  takesIn: (path: string) => boolean;
}

const settings = new WeakMap<Repository, Kept<RunnerSettings>>();

function readSettings(from: CodeFile, repository: Repository): RunnerSettings {
  const texts = filesLike(RUNNER_SETTINGS, from, repository).map((path) => repository.text(path) ?? '');
  const globs = texts
    .flatMap((text) => text.replaceAll(/#\{[^}]*\}|^[ \t]*#.*/gm, '').match(/[\w/.{},*-]+/g) ?? [])
    .filter((glob) => glob.includes('*') && /\.(?:rb|\{)/.test(glob))
    .map((glob) => `**/${glob.replace(/^[./]+/, '')}`);
  return { texts, takesIn: picomatch([...new Set(globs)]) };
}

/** Whether a task, an options file or another test file names it, or has a pattern that takes it in. */
function isLoaded(file: CodeFile, repository: Repository): boolean {
  const stem = posix.basename(file.path, '.rb');
  const requires = new RegExp(String.raw`\b(?:require\w*|load|autoload)\b.*\b${stem.replaceAll(/\W/g, '.')}\b`);
  const isRequiredBy = (path: string): boolean => path !== file.path && repository.matches(path, requires);
  if (repository.testFilesMentioning(stem, file).some(isRequiredBy)) return true;
  const { texts, takesIn } = remembered(settings, repository, () => readSettings(file, repository));
  return texts.some((text) => text.includes(`${stem}.rb`)) || takesIn(file.path);
}

export function uncollectedFile(file: CodeFile, { repository }: Resolver): Omission | undefined {
  const runner = runnerAt(file.scope);
  if (PICKED[runner].test(file.path) || NOT_RUN_ALONE.test(file.path)) return undefined;
  // Shared groups and modules run through the files that take them in.
  if (/^[ \t]*(?:RSpec\.)?shared_(?:examples|context)|__FILE__\s*==|==\s*__FILE__/m.test(file.text)) return undefined;
  const runsItself =
    macrosIn(file.scope).some(({ link }) => GROUP.test(link.name)) ||
    /^[ \t]*(?:RSpec\.describe|class\s+\S+\s*<)/m.test(file.text);
  if (!runsItself || isLoaded(file, repository)) return undefined;
  const ending = runner === 'rspec' ? '_spec.rb' : '_test.rb';
  const top = /^(?:.*\/)?(?:spec|test)\//.exec(file.path)?.[0];
  const hasPattern =
    top !== undefined && pathsBelow(filesLike(PICKED[runner], file, repository), top.slice(0, -1)).length > 0;
  return {
    why: `the runner picks files that end in ${ending}, and nothing loads this one`,
    fix: `Rename the file to end in ${ending}.`,
    unsure:
      !hasPattern ||
      RUN_ON_DEMAND.test(file.text) ||
      /base|abstract|case\.rb$/.test(runner === 'minitest' ? posix.basename(file.path) : ''),
  };
}

function whyLost({ name = '', modifiers, parameters }: Routine, { scope, resolver }: Site): Omission | undefined {
  const { owner } = scope;
  if (modifiers.includes('static') || parameters.length > 0) return undefined;
  const isNamedAsATest = name.startsWith('test_');
  if (owner?.kind !== 'type') {
    const isInGroup = runnerAt(scope) === 'rspec' && GROUP.test(enclosingCallName(scope) ?? '');
    return isNamedAsATest && isInGroup
      ? { why: 'RSpec runs examples, and not methods', fix: 'Write it as an `it` block.' }
      : undefined;
  }
  if (owner.modifiers.includes('module')) return undefined;
  if (!holdsTests(scope, resolver)) {
    return isNamedAsATest && owner.bases.length === 0 && /Tests?$|^Test[A-Z]/.test(owner.name)
      ? {
          why: `\`${owner.name}\` derives from no test class`,
          fix: 'Derive it from `Minitest::Test` or your own base class.',
        }
      : undefined;
  }
  if (modifiers.includes('private')) {
    return isNamedAsATest ? { why: 'it is not public', fix: 'Move it above `private`.' } : undefined;
  }
  const omission = {
    why: 'its name does not start with `test_`',
    fix: 'Rename it to start with `test_`, or delete it.',
  };
  if (NEAR_MISS.test(name)) return omission;
  const standsAmongTests = scope.steps.some((step) => step.kind === 'routine' && step.name?.startsWith('test_'));
  if (HELPER.test(name) || !standsAmongTests) return undefined;
  const mayBeSent = /\b(?:public_|__)?send(?:__)?[( ]+(?::?"|[a-z])/.test(scope.file.text);
  return { ...omission, unsure: PUT_ASIDE.test(name) || mayBeSent || !name.includes('_') };
}

export function uncollectedRoutine(routine: Routine, site: Site): Omission | undefined {
  const omission = looksChecked(routine) ? whyLost(routine, site) : undefined;
  return omission && isOrphan(routine, site) ? omission : undefined;
}
