import { unlabelled, walk } from '../../../model/traverse.js';
import type { Call } from '../contract/names.js';
import { argument, durationAt } from '../contract/terms.js';
import { REAL_ADDRESS, timeLimit, type TraitTable } from '../contract/traits.js';

/** `.now() + 0.5` is in seconds, and `.now() + .seconds(1)` is a duration already. */
function deadline(call: Call): number | undefined {
  const given = argument(call, 0);
  if (given?.kind !== 'operation')
    return given?.kind === 'chain' && given.links.at(-1)?.name === '.now' ? 0 : undefined;
  const delay = given.operands[1];
  const amount = call.evaluate(delay);
  return typeof amount === 'number'
    ? amount * (delay?.kind === 'chain' && delay.links.at(-1)?.args ? 1 : 1000)
    : undefined;
}

/** An inverted expectation takes the whole limit of the wait that follows. */
function nextTimeout(call: Call): number | undefined {
  const limits: unknown[] = [];
  for (const step of call.scope.steps.filter(({ start }) => start > call.chain.start)) {
    walk(
      step,
      (code) => void (code.kind === 'labelled' && code.label === 'timeout' && limits.push(call.evaluate(code.value))),
    );
  }
  return typeof limits[0] === 'number' ? limits[0] * 1000 : undefined;
}

/** A configuration that is named like a double has its stub protocol elsewhere. */
function isLiveSession({ path, links, chain, scope }: Call, label: string | undefined, receiver: Call): boolean {
  if (/^~?(?:XCT|#|expect\b|require\b)/.test(receiver.path)) return false;
  if (scope.file.text.slice(chain.start, chain.end) === '.shared') return /^(?:url)?session$/i.test(label ?? '');
  if (!/^~?(?:Foundation\.)?URLSession(?:\(\)|\.init\(\)|\.shared)$/.test(path)) return false;
  const given = links.findLast(({ args }) => args)?.args?.[0];
  const configuration = given && unlabelled(given);
  return configuration?.kind !== 'chain' || !configuration.links.some(({ name }) => /mock|stub|fake/i.test(name));
}

/** Production code is not followed, so a real address in a file without doubles stands for the transfer. */
function transfersForReal({ scope: { file } }: Call): boolean {
  return REAL_ADDRESS.test(file.text) && !/mock|stub|fake|spy/i.test(file.text.replaceAll(/(?<!:)\/\/.*/g, ''));
}

export const traits: TraitTable = {
  isLiveClient: isLiveSession,
  terms: [
    { kind: 'sleep', match: /(?:^|\.)asyncAfter\(\)$/, limit: deadline },
    { kind: 'sleep', match: /^~?Timer\.scheduledTimer\(\)/, limit: durationAt(0, 1000) },
    { kind: 'sleep', match: /(?:^|\W)Promise\(\).*\.delay\(\)/ },
    { kind: 'sleep', match: /^CFRunLoopRunInMode\(\)/, limit: durationAt(1, 1000) },
    { kind: 'sleep', match: /\.isInverted$/, limit: nextTimeout },
    { kind: 'sleep', match: /\.(?:toNever|neverTo|toAlways|alwaysTo)\(\)$|^~?XCTWaiter\.Result\.timedOut$/ },
    {
      kind: 'sleep',
      match: /\.(?:delay|debounce)\(\)/,
      text: /\bscheduler: *(?:DispatchQueue|RunLoop)\.(?:main|global|current)/,
    },
    {
      kind: 'timed-wait',
      match: /(?:^|[.~])(?:wait|waitForExpectations|waitFor(?:Non)?Existence|fulfillment)\(\)$/,
      limit: timeLimit(1000),
    },
    { kind: 'clock', match: /^(?:Foundation\.)?(?:NS)?Date\(\)/, text: /Date\((?:\)|timeIntervalSinceNow)/ },
    {
      kind: 'clock',
      match: /^~?(?:Date\.now\b|ContinuousClock(?:\(\))?\.now|CFAbsoluteTimeGetCurrent\(\)|CACurrentMediaTime\(\))/,
    },
    { kind: 'random', match: /\.(?:random|randomElement|shuffled?)\(\)|^arc4random\w*\(\)/, text: /^(?![^]*\busing:)/ },
    {
      kind: 'network',
      match:
        /\.(?:request|download|upload)\(\)(?:\.\w+\(\))*\.response\w*\(\)|[mM]anager\.(?:request|download|upload)\(\)/,
    },
    {
      kind: 'network',
      match: /^~?URLSession\b.*\.(?:data|bytes|download|upload|webSocket)(?:Task\w*)?\(\)|^NWConnection\(\)/,
    },
    {
      kind: 'network',
      match:
        /(?:^|[.~])(?:AF|[sS]ession(?:\(\)|\.default)?)\.(?:request|download|upload|streamRequest|webSocketRequest)\(\)/,
    },
    {
      kind: 'network',
      match: /(?:^|[.~])(?:(?:clone|download|upload)\w*|\w*[dD]ownload(?:er|Manager)(?:\(\))?(?:\.shared)?\.\w+)\(\)$/,
      text: /[(,]\s*(?:url|from|(?:remote|repo)\w*):/,
      when: transfersForReal,
    },
    {
      kind: 'shared-state',
      match: /^~?(?:UserDefaults\.standard|NotificationCenter\.default|(?:un)?setenv\(\)|SecItem\w+\(\))/,
    },
    { kind: 'shared-state', match: /^~?(?!URLSession|XCUI)[A-Z]\w*\.shared(?:Instance)?\b/ },
    { kind: 'io', match: /^~?(?:FileManager|FileHandle|Process\(\)|NSPersistentContainer\(\)|Realm\(\)|sqlite3_open)/ },
    { kind: 'io', match: /^~?(?:Data|String)\(\)|\.write\(\)$/, text: /\((?:contentsOf|contentsOfFile|to|toFile):/ },
    {
      kind: 'screenshot',
      match:
        /(?:^|[.~])(?:(?:assert|verify)Snapshots?|FBSnapshotVerify\w+|have\w+Snapshot|screenshot|performAccessibilityAudit)\(\)/,
      text: /^(?![^]*\bas: *\.(?:json|dump|customDump|lines|description|plist|raw|curl|data)\b)/,
    },
    { kind: 'screenshot', match: /^~?Snapshot\.snapshot\(\)/ },
    {
      kind: 'rendering',
      match:
        /^~?(?:(?:UI|NS)Hosting(?:Controller|View)|ImageRenderer)\(\)|^~?ViewHosting\.|\.(?:loadViewIfNeeded|makeKeyAndVisible|inspect)\(\)/,
    },
    { kind: 'ui', match: /^~?XCUI(?:Application|Device|Element)/ },
    { kind: 'ui', match: /^~?(?:NSAppleScript|NSUserAppleScriptTask|OSAScript|SBApplication)\(\)/ },
    { kind: 'performance', match: /^(?:this\.)?measure(?:Metrics)?\(\)$/ },
  ],
  clocks: [{ real: false, match: /Task\.sleep\(\)$/, text: /\bclock: *(?! |\.?(?:continuous|suspending))/i }],
  remedies: [
    {
      kind: 'network',
      match: /\.protocolClasses\b|URLProtocol\.registerClass\(\)|^~?(?:\w*HTTPStubs|Mocker)\.|^stub\(\)/,
    },
  ],
};
