/** Skips and output in a test's body. */
import type { Code } from '../../../../model/code.js';
import { bareName } from '../../../../model/traverse.js';
import type { Call } from '../../contract/names.js';
import { argument, reasonOf } from '../../contract/terms.js';
import type { Term } from '../../contract/vocabulary.js';

const RUNNER = String.raw`(?:(?:^|[.~])(?:test|mergeTests\(\))(?:\.extend\(\))*(?:\.info\(\))?|TestContext|TestInfo|^~?this|^~t|^mocha\.Context|^Mocha\.Context)`;
const SKIP = new RegExp(String.raw`${RUNNER}\.(?:skip|fixme)\(\)$`);

/** The value of a skip's condition; one with only a reason has none, and holds. */
function condition(call: Call): boolean | undefined {
  const given = argument(call, 0);
  if (!given || (given.kind === 'operation' && given.operator === 'template')) return true;
  const value = call.evaluate(given);
  return value === undefined ? undefined : Boolean(value);
}

function isConsole(code: Code | undefined): boolean {
  return (
    bareName(code) === 'console' ||
    (code?.kind === 'chain' && /^(?:console|stdout|stderr)$/.test(code.links.at(-1)?.name ?? ''))
  );
}

function spiesOnConsole(call: Call): boolean {
  return call.links.some(({ name, args }) => /^(?:spyOn|stub|spy|method|replace)$/.test(name) && isConsole(args?.[0]));
}

/** The file assigns a double to the method: `console.error = jest.fn()`. */
function isReplaced({ path, scope }: Call): boolean {
  return scope.file.text.includes(`${path.replace('()', '')} = `);
}

function isPlaceholder(call: Call): boolean {
  const [only, ...others] = call.scope.steps;
  if (others.length > 0 || only?.kind !== 'exit' || only.how !== 'throw' || only.value !== call.chain) return false;
  return (
    /NotImplemented/.test(call.path) || /^(?:todo|not (?:yet )?implemented|unimplemented)\b/i.test(reasonOf(call) ?? '')
  );
}

export const STATEMENT_TERMS: Term[] = [
  { match: SKIP, when: (call) => condition(call) === true, is: 'skip' },
  { match: SKIP, when: (call) => condition(call) === undefined, is: 'conditional-skip' },
  { match: /^pending\(\)$/, is: 'skip' },
  { match: /TestContext\.todo\(\)$/, is: 'todo' },
  { match: /(?:(?:^|[.~])test(?:\.extend\(\))*|TestInfo)\.fail\(\)$/, is: 'expected-failure' },
  { match: /Error\(\)$/, when: isPlaceholder, is: 'todo' },
  { match: /^@debugger\(\)/, is: 'breakpoint' },
  {
    match:
      /^(?:(?:node:)?console\.(?:log|debug|info|dir|table|trace|warn|error)|(?:node:)?process\.std(?:out|err)\.write)\(\)$/,
    when: (call) => !isReplaced(call),
    is: 'print',
    // A stream calls back when it has written.
    needed: (call) => call.path.endsWith('.write()') && call.links.at(-1)?.args?.length !== 1,
  },
  { match: /(?:^|[.~])(?:spyOn|stub|spy|method|replace)\(\)/, when: spiesOnConsole, is: 'captures-output' },
];
