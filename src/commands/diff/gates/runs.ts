/** Test runs that are gone, switched off, allowed to fail or narrowed. */
import { familyOf } from '../../../model/file-names.js';
import type { Confidence } from '../../../model/findings.js';
import { pathsBelow } from '../../../model/layout.js';
import { isWithin, nameOf, pathFrom } from '../../../model/paths.js';
import { isCiFile } from '../../../toolchains/config-files.js';
import { textAt } from '../change.js';
import { type Loosening, type Place, quoted, without } from './loosening.js';
import type { Run } from './read.js';
import type { Sides } from './sides.js';

/** The scripts that a team relies on to fail. Others are conveniences, or run tests on the way to something else. */
const CHECKING = /^(?:run[_-]?)?(?:tests?|specs?|ci|cibuild|check|verify|validate|testenv)(?:$|[.:_-])/;
const FOR_PEOPLE = /watch|debug|dev|update|snap|\bui\b|open|bench|fix|local|report/;
/** Their tests are no other runner's. */
const IN_A_BROWSER = /^(?:playwright|cypress)$/;
/** Files that may start tests, and that nothing here reads. */
const UNREAD =
  /(?:^|\/)(?:Jenkinsfile|Earthfile|Rakefile|Fastfile|[jJ]ustfile|Taskfile\.\w+|noxfile\.py|\w*\.cake|cake\.cs|[^/]*\.(?:ps1|mk))$|^\.(?:teamcity|tekton|ci)\/|(?:pipeline|cloudbuild|buildspec)[^/]*\.ya?ml$/;

const isStrict = ({ offBy, mayFailBy }: Run): boolean => !offBy && !mayFailBy;
const commandOf = ({ directory, line }: Run): string => `${directory}\n${line}`;
const stateOf = (run: Run): string => `${commandOf(run)}\n${Boolean(run.offBy)} ${Boolean(run.mayFailBy)}`;
const inPlace = (run: Run): string => `${run.stepId}\n${stateOf(run)}`;
const areAkin = (a: Run, b: Run): boolean => !a.family || !b.family || a.family === b.family;

function placeOf({ file, step }: Run, ...words: string[]): Place {
  return { file, words: [...step.names, ...words] };
}

function commandPlace(run: Run): Place {
  const [program = '', ...args] = run.line.split(' ');
  const start = [program, ...args.slice(0, 1)].join(' ');
  return placeOf(run, run.step.text.includes(start) ? start : run.step.text.trim().split(/[\n$]/)[0]!);
}

/** A job's key lies before its steps, and a step's own after its name. */
function causePlace(sides: Sides, run: Run, cause: string): Place {
  if (cause === '||') return commandPlace(run);
  if (cause.startsWith('-')) return placeOf(run, cause);
  const text = textAt(sides.change.head, run.file) ?? '';
  const job = Math.max(0, cause === 'on' ? 0 : text.indexOf(`${run.step.names[0]}:`));
  const found = text
    .slice(job)
    .search(new RegExp(`\\b${cause} ?[:=]${cause === 'on' ? '' : '.*(?:[tT]rue|false|never|manual)'}`));
  return found < 0 ? commandPlace(run) : { file: run.file, words: [], offset: job + found };
}

/** A step that is as it was is not to blame for what the scripts that it calls do now. */
function isAnswerable({ after }: Sides, { file, step, stepId }: Run): boolean {
  const name = step.names[0] ?? nameOf(file);
  const isRelied = isCiFile(file) || (CHECKING.test(name) && !FOR_PEOPLE.test(name));
  return isRelied && !after.steps.get(stepId)?.includes(JSON.stringify(step));
}

/** The files and folders that it names. */
function targetsOf({ change }: Sides, { args, directory }: Run): string[] {
  const { layout } = change.base;
  const operands = args.filter(
    (word, at) =>
      !word.startsWith('-') && !/^--?(?:cov|ignore|deselect|exclude|c$|config)[^=]*$/.test(args[at - 1] ?? ''),
  );
  const paths = operands.map((word) => pathFrom(directory, word.replace(/::.*|\/?\.\.\.$|\/?\*.*/, '')));
  return paths.filter((path) => path !== directory && (layout.has(path) || pathsBelow(layout.files, path).length > 0));
}

function hasTests(sides: Sides, run: Run): boolean {
  const { head } = sides.change;
  const targets = targetsOf(sides, run);
  if (targets.length > 0)
    return targets.some((path) => head.layout.has(path) || pathsBelow(head.layout.files, path).length > 0);
  // Rust keeps its tests in its sources.
  const files = [
    ...sides.kept(run.directory, 'test'),
    ...(run.family === 'rust' ? sides.kept(run.directory, 'source') : []),
  ];
  return files.some((path) => !run.family || familyOf(path) === run.family);
}

/** The strict runs that the head has in its place. CI counts for any script, but a script that nothing calls not for CI. */
function standing(sides: Sides, old: Run): Run[] {
  const isKept = sides.after.steps.has(old.stepId);
  const own = sides.after.runs.filter(({ file, stepId }) => (isKept ? stepId === old.stepId : file === old.file));
  return [...own, ...sides.ci.runs].filter(isStrict);
}

/** Undefined where its tests still run, or are gone themselves. */
function confidenceOfLoss(sides: Sides, old: Run): Confidence | undefined {
  const others = standing(sides, old).filter((run) => areAkin(run, old));
  if (others.some((run) => commandOf(run) === commandOf(old)) || !hasTests(sides, old)) return undefined;
  const { before, after, change } = sides;
  // CI would fail without a file that it calls, so one that can go was a convenience.
  if (!isCiFile(old.file) && !change.head.layout.has(old.file)) return 'low';
  if (isCiFile(old.file) && change.head.layout.has('Jenkinsfile')) return 'low';
  const isNewlyHidden = without(after.unknown, before.unknown, ({ line }) => line).length > 0;
  if (isNewlyHidden || change.paths.some((path) => UNREAD.test(path) && change.head.layout.has(path))) return 'low';
  const targets = targetsOf(sides, old);
  const mayCover = (run: Run): boolean => {
    if (run.runner !== old.runner)
      return !run.family || !old.family || ![run, old].some(({ runner }) => IN_A_BROWSER.test(runner));
    const own = targetsOf(sides, run);
    const overlap = (a: string, b: string): boolean => isWithin(a, b) || isWithin(b, a);
    return (own.length > 0 ? own : [run.directory]).some((path) =>
      (targets.length > 0 ? targets : [old.directory]).some((target) => overlap(path, target)),
    );
  };
  if (others.some(mayCover)) return 'low';
  const mayBeTests = ({ line }: { line: string }): boolean =>
    /test|\b(?:tox|nox|rake|make|just|task|fastlane|bazel|cake|ci)\b|\.(?:ps1|sh)\b|\/workflows\/|^\$/.test(line);
  return sides.ci.unknown.some(mayBeTests) ? 'low' : 'high';
}

function lost(sides: Sides, old: Run, heir: Run | undefined): Loosening[] {
  const confidence = confidenceOfLoss(sides, old);
  if (!confidence) return [];
  const found = { before: commandPlace(old), severity: 'high', confidence } as const;
  const name = quoted(old.line);
  if (heir?.offBy) {
    const how =
      heir.offBy === 'on' ? 'no longer runs on a push or a pull request' : `is switched off by ${quoted(heir.offBy)}`;
    return [{ ...found, message: `the test step ${name} ${how}`, after: causePlace(sides, heir, heir.offBy) }];
  }
  const isEmptied = !isCiFile(old.file) && old.step.names.length > 0 && sides.after.steps.has(old.stepId);
  if (!isEmptied) return [{ ...found, message: `the test step ${name} is gone` }];
  const [script = ''] = old.step.names;
  return [
    {
      ...found,
      message: `the script ${quoted(script)} no longer runs ${name}`,
      after: { file: old.file, words: [nameOf(old.file) === 'package.json' ? `"${script}"` : `${script}:`] },
    },
  ];
}

/** Whether what a flag names came with the change, as a new test or a new mark does. */
function namesWhatIsNew({ change }: Sides, flag: string): boolean {
  const names =
    flag
      .replace(/^\S+/, '')
      .match(/\w{3,}/g)
      ?.filter((word) => !/^(?:not|and|tests?|specs?)$/i.test(word)) ?? [];
  const added = change.paths.filter((path) => !change.base.layout.has(path) && !isCiFile(path));
  return (
    names.length > 0 &&
    added.some((path) => names.every((name) => `${path} ${textAt(change.head, path)}`.includes(name)))
  );
}

function loosened(sides: Sides, old: Run, heir: Run): Loosening[] {
  const name = quoted(old.line);
  const others = standing(sides, old).filter((run) => run.stepId !== heir.stepId);
  const severity = others.some((run) => commandOf(run) === commandOf(old)) ? 'medium' : 'high';
  const found = { before: commandPlace(old), severity, confidence: 'high' } as const;
  if (heir.mayFailBy) {
    const cause = heir.mayFailBy === '||' ? '' : ` (${quoted(heir.mayFailBy)})`;
    return [
      {
        ...found,
        message: `the test step ${name} may now fail${cause}`,
        after: causePlace(sides, heir, heir.mayFailBy),
      },
    ];
  }
  const flags = without(heir.deselections, old.deselections, String);
  const isReworded = without(old.deselections, heir.deselections, String).join().length >= flags.join().length;
  return flags.map((flag) => {
    const value = flag.replace(/^\S+ (?:not |[~!])?/, '');
    const isRunElsewhere = others.some(
      (run) => run.line.includes(value) && !run.deselections.some((one) => one.includes(value)),
    );
    const isUnsure =
      isReworded ||
      isRunElsewhere ||
      flag.includes('$') ||
      namesWhatIsNew(sides, flag) ||
      targetsOf(sides, heir).join() !== targetsOf(sides, old).join();
    const message = `the test step ${name} now leaves tests out with ${quoted(flag)}`;
    return { ...found, message, after: placeOf(heir, flag.split(' ')[0]!), confidence: isUnsure ? 'low' : 'high' };
  });
}

/** How much a run of the head looks like one of the base, edited. */
function likeness(old: Run, now: Run): number {
  const words = new Set(now.line.split(' '));
  const own = old.line.split(' ');
  const shared = own.filter((word) => words.has(word)).length / Math.max(own.length, words.size);
  return shared + (old.stepId === now.stepId ? 1 : 0) + (old.directory === now.directory ? 1 : 0);
}

export function looserRuns(sides: Sides): Loosening[] {
  const [before, after] = [
    without(sides.before.runs, sides.after.runs, inPlace),
    without(sides.after.runs, sides.before.runs, inPlace),
  ];
  const [left, arrived] = [without(before, after, stateOf), without(after, before, stateOf)];
  const pairs = left
    .flatMap((old) =>
      arrived.filter(({ runner }) => runner === old.runner).map((now) => ({ old, now, score: likeness(old, now) })),
    )
    .toSorted((a, b) => b.score - a.score);
  const heirs = new Map<Run, Run>();
  const fresh = new Set(arrived);
  for (const { old, now } of pairs) if (!heirs.has(old) && fresh.delete(now)) heirs.set(old, now);

  return left
    .filter((old) => isStrict(old) && isAnswerable(sides, old))
    .flatMap((old) => {
      const heir = heirs.get(old);
      // A step that is split, merged or given to another runner shows as some new run.
      const rivals = heir ? [...fresh] : arrived;
      const isRival = (run: Run): boolean =>
        isStrict(run) && areAkin(run, old) && (isCiFile(run.file) || !isCiFile(old.file));
      if (rivals.some(isRival)) return [];
      return heir && !heir.offBy ? loosened(sides, old, heir) : lost(sides, old, heir);
    });
}
