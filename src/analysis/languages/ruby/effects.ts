/** Skips, waits, output, and how library methods run their blocks. */
import { withLinks } from '../../../model/chains.js';
import type { Code } from '../../../model/code.js';
import { callbackOf, contains } from '../../../model/traverse.js';
import type { Call } from '../contract/names.js';
import { argument, lastCall } from '../contract/terms.js';
import type { Term } from '../contract/vocabulary.js';
import { indexOf, macroOf } from './outline.js';
import { called, own, sent } from './paths.js';

const SECONDS: Record<string, number> = { second: 1, minute: 60, hour: 3600, day: 86_400 };
const ITERATES = String.raw`each(?:_\w+)?|times|upto|downto|step|map|flat_map|reverse_each|with_index|cycle`;
const WRAPS = String.raw`aggregate_failures|travel(?:_to)?|freeze_time|perform_enqueued_jobs|within(?:_\w+)?|using_(?:session|wait_time)|(?:accept|dismiss)_(?:alert|confirm|prompt)|assert_(?:no_)?(?:difference|changes|emails|enqueued_\w+|performed_\w+)|assert_nothing_raised|silence_warnings|catch`;

/** An ActiveSupport duration counts as its number of seconds, in sums and in `sleep`. */
function secondsOf(call: Call): number | undefined {
  const { chain } = call;
  const links = chain.links.filter(({ name }) => !/^to_[if]$/.test(name));
  const unit = SECONDS[links.pop()?.name.replace(/s$/, '') ?? ''];
  const amount = call.evaluate(links.length > 0 ? withLinks(chain, links) : chain.head);
  return typeof amount === 'number' && unit ? amount * unit : undefined;
}

/** The amount may be a `let`, where the file has only one of that name. */
function sleepTime(call: Call): number | undefined {
  const given = argument(call, 0);
  const name = given && macroOf(given)?.name;
  const [only, second] = indexOf(call.scope.file).methods.get(name ?? '') ?? [];
  const [value, more] = only?.code.steps ?? [];
  const seconds = call.evaluate(value?.kind === 'literal' && !second && !more ? value : given);
  return typeof seconds === 'number' ? seconds * 1000 : undefined;
}

function replacesAStream({ chain, scope }: Call): boolean {
  return /\$std(?:out|err) *= *(?:\w+ *= *)?$/.test(scope.file.text.slice(Math.max(0, chain.start - 40), chain.start));
}

function leavesEarly(call: Call): boolean {
  const body = callbackOf(lastCall(call));
  return body !== undefined && contains(body, (part: Code) => part.kind === 'exit');
}

export const effectTerms: Term[] = [
  { is: 'skip', match: own('skip|omit', '$') },
  { is: 'conditional-skip', match: own('omit_if|omit_unless|skip_until', '$') },
  { is: 'expected-failure', match: own('pending|pend', '$') },
  {
    is: 'todo',
    match: /^NotImplementedError(?:\.new\(\))?$/,
    when: ({ chain, scope }) =>
      /\b(?:raise|fail)[ (]+$/.test(scope.file.text.slice(Math.max(0, chain.start - 8), chain.start)),
  },
  {
    is: 'wait',
    match: own('sleep', '$'),
    duration: sleepTime,
    when: (call) => lastCall(call)?.args?.length === 1,
  },
  { is: 'duration', match: /\.(?:second|minute|hour|day)s?\(\)(?:\.to_[if]\(\))?$/, milliseconds: secondsOf },
  { is: 'breakpoint', match: /^binding\(\)\.(?:pry|irb|break|b|pry_remote|remote_pry)\(\)$|^Pry\.start\(\)$/ },
  { is: 'breakpoint', match: own('byebug|debugger|remote_byebug', '$') },
  { is: 'print', match: own('puts|p|pp|print|printf|ap', '$'), needed: mayBeGivenAStream },
  { is: 'print', match: /^(?:\$std(?:out|err)|STD(?:OUT|ERR))\.(?:puts|print|printf)\(\)$/ },
  { is: 'print', match: /^PP\.pp\(\)$/, when: (call) => !argument(call, 1) },
  { is: 'captures-output', match: /^StringIO\.new\(\)$/, when: replacesAStream },
  { is: 'captures-output', match: called(String.raw`capture(?:_(?:subprocess_)?io|_output|_std\w+)?|silence_stream`) },
  {
    is: 'runs',
    how: 'polled',
    match: called(
      String.raw`loop|eventually|wait_(?:for|until)\w*|retry_\w+|with_retries|poll\w*|synchronize|until`,
      '$',
    ),
    when: (call) => call.target.kind === 'external' && callbackOf(lastCall(call)) !== undefined,
  },
  { is: 'runs', how: 'polled', match: sent(ITERATES, '$'), when: leavesEarly },
  { is: 'runs', how: 'aside', match: /^(?:Thread|Fiber|Ractor)\.(?:new|start|fork)\(\)$|^(?:Process\.)?fork\(\)$/ },
  {
    is: 'runs',
    how: 'aside',
    match: called(
      String.raw`receive|and_(?:return|wrap_original|invoke)|to_return|define_singleton_method|define_method`,
      '$',
    ),
  },
  { is: 'runs', how: 'inline', match: sent(`${ITERATES}|tap|then`, '$') },
  { is: 'runs', how: 'inline', match: own(WRAPS, '$') },
  {
    is: 'runs',
    how: 'inline',
    match:
      /^(?:Timecop\.\w+|VCR\.use_cassette|Timeout\.timeout|Dir\.(?:chdir|mktmpdir)|(?:File|Tempfile)\.(?:open|create)|I18n\.with_locale)\(\)$/,
  },
];

/** `printf(io, format)` writes to `io`. */
function mayBeGivenAStream(call: Call): boolean {
  return lastCall(call)?.name === 'printf' && argument(call, 0)?.kind === 'chain';
}
