/** The standard library, and the calls that every runner's handle shares. */
import type { Code, Span } from '../../../model/code.js';
import { bareName, contains } from '../../../model/traverse.js';
import type { Call } from '../contract/names.js';
import { argument, reasonOf } from '../contract/terms.js';
import type { Term } from '../contract/vocabulary.js';
import { guardClaim, isStatementOfATest } from './plain-checks.js';

/** The paths of `t` and of what stands for it. */
export const HANDLE = String.raw`(?:testing\.(?:TB|T|B|F)|.*\.(?:T|TB)(?:\(\))?|(?:.*\.)?Ginkgo(?:TB?\(\)|TInterface)|.*\.(?:TestingT|CollectT)|(?:.*(?:check(?:\.v1)?|quicktest)\.)?C|.*quicktest\.New\(\))`;
/** A project's own interface for the handle is known only by the name of its variable. */
const LIKELY_HANDLE = String.raw`(?:${HANDLE}|(?:~|.*\.)(?:t|tb))`;

const MILLISECONDS = {
  Nanosecond: 1e-6,
  Microsecond: 1e-3,
  Millisecond: 1,
  Second: 1000,
  Minute: 60_000,
  Hour: 3_600_000,
};

function method(of: string, names: string): RegExp {
  return new RegExp(String.raw`^${of}\.(?:${names})\(\)$`);
}

function numberAt(call: Call): number | undefined {
  const amount = call.evaluate(argument(call, 0));
  return typeof amount === 'number' ? amount : undefined;
}

function isName(code: Code): boolean {
  return code.kind === 'chain' && code.links.at(-1)?.name !== 'Duration';
}

/** A number with no unit counts nanoseconds. */
function sleepDuration(call: Call): number | undefined {
  const given = call.links.find((link) => link.args)?.args?.[0];
  const amount = call.evaluate(given);
  if (!given || typeof amount !== 'number') return undefined;
  return contains(given, isName) ? amount : amount * MILLISECONDS.Nanosecond;
}

function writesToTerminal(call: Call): boolean {
  const stream = argument(call, 0);
  return stream !== undefined && /^os\.Std(?:out|err)$/.test(call.scope.file.text.slice(stream.start, stream.end));
}

/** A subtest's body that is neither written there nor a function of this file gets the handle, wherever it is from. */
function hasOutsideBody(call: Call): boolean {
  const body = argument(call, 1);
  if (body?.kind !== 'chain') return false;
  return !call.scope.file.scope.declarations(bareName(body) ?? '').some(({ kind }) => kind === 'routine');
}

/** Output that has to be switched on, as under `if testing.Verbose()`, was not left by mistake. */
function isOnRequest({ chain, scope }: Call): boolean {
  const isSwitch = ({ start, end }: Span): boolean =>
    /^\*?[\w.]*(?:verbose|debug)\w*(?:\(\))?$/i.test(scope.file.text.slice(start, end));
  const guards = (code: Code): boolean =>
    code.kind === 'block' &&
    code.role === 'branch' &&
    code.heads.some(isSwitch) &&
    (code.arms[0] ?? []).some(({ start, end }) => start <= chain.start && chain.end <= end);
  return scope.steps.some((step) => contains(step, guards));
}

function saysUnwritten(call: Call): boolean {
  return /^(?:todo|unimplemented|not (?:yet )?implemented|implement me)\b/i.test(reasonOf(call) ?? '');
}

export const standardTerms: Term[] = [
  {
    is: 'todo',
    match: method(HANDLE, 'Errorf?|Fatalf?'),
    when: (call) => call.scope.steps.length === 1 && call.scope.steps[0] === call.chain && saysUnwritten(call),
  },
  {
    is: 'check',
    style: 'assertion',
    match: method(HANDLE, 'Errorf?|Fatalf?|Fail|FailNow'),
    when: (call) => guardClaim(call) !== undefined,
    claim: guardClaim,
  },
  {
    is: 'unfinished-check',
    form: 'bare-comparison',
    match:
      /^(?:errors\.Is|reflect\.DeepEqual|(?:bytes|slices|maps)\.Equal|github\.com\/google\/go-cmp\/cmp\.(?:Equal|Diff))\(\)$/,
    when: isStatementOfATest,
  },
  {
    is: 'check',
    style: 'failure',
    match: method(LIKELY_HANDLE, 'Errorf?|Fatalf?|Fail|FailNow'),
    when: (call) => !isErrorText(call),
  },
  { is: 'skip', match: method(HANDLE, 'Skipf?|SkipNow') },
  {
    is: 'possible-check',
    why: 'the body of the subtest comes from elsewhere',
    match: method(HANDLE, 'Run'),
    when: hasOutsideBody,
  },
  { is: 'runs', how: 'subtest', named: true, match: method(HANDLE, 'Run|Fuzz') },
  { is: 'runs', how: 'inline', match: method(HANDLE, 'Cleanup|RunParallel') },
  {
    is: 'inert',
    match: method(HANDLE, 'Logf?|Helper|Parallel|Name|TempDir|Setenv|Chdir|Context|Deadline|Failed|Skipped'),
  },
  {
    is: 'todo',
    match: /^panic\(\)$/,
    when: saysUnwritten,
  },
  { is: 'check', style: 'failure', native: true, match: /^log\.(?:Fatal|Panic)(?:f|ln)?\(\)$/ },
  { is: 'virtual-clock', match: /^testing\/synctest\.(?:Test|Run|Wait)\(\)$/ },

  { is: 'wait', match: /^time\.(?:Sleep\(\)|(?:After\(\)|NewTimer\(\)\.C)\.@receive\(\))$/, duration: sleepDuration },
  { is: 'possible-check', why: 'the test hangs unless the channel delivers', match: /\.@receive\(\)$/ },
  { is: 'duration', match: /^time\.Duration\(\)$/, milliseconds: numberAt },
  ...Object.entries(MILLISECONDS).map(([unit, length]): Term => ({
    is: 'duration',
    match: new RegExp(String.raw`^time\.${unit}$`),
    milliseconds: () => length,
  })),
  {
    is: 'runs',
    how: 'aside',
    match: /^(?:time\.AfterFunc|(?:sync\.WaitGroup|.*\/errgroup\..*)\.Go)\(\)$/,
  },

  { is: 'inert', match: /^(?:fmt|log)\.F?[pP]rint(?:f|ln)?\(\)$/, when: isOnRequest },
  {
    is: 'print',
    match:
      /^(?:(?:fmt|log)\.Print(?:f|ln)?|print(?:ln)?|os\.Std(?:out|err)\.Write(?:String)?|runtime\/debug\.PrintStack)\(\)$/,
  },
  { is: 'print', match: /^fmt\.Fprint(?:f|ln)?\(\)$/, when: writesToTerminal },
  {
    is: 'print',
    match: /^github\.com\/.*\/(?:spew|pp(?:\/v\d)?|pretty|litter|repr|godump)\.(?:Dump|Print(?:f|ln)?)\(\)$/,
  },
  { is: 'breakpoint', match: /^runtime\.Breakpoint\(\)$/ },
  { is: 'captures-output', match: /^(?:os\.Pipe|log\.SetOutput|log\/slog\.SetDefault)\(\)$/ },
];

/** `t.Error()` with nothing to say, on something that only its name makes a handle, is an error's text. */
function isErrorText(call: Call): boolean {
  return call.path.endsWith('.Error()') && !argument(call, 0) && !call.path.startsWith('testing.');
}
