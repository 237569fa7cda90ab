import { timeLimit, type TraitTable } from '../contract/traits.js';

export const traits: TraitTable = {
  terms: [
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
      kind: 'shared-state',
      match: /^~?(?:UserDefaults\.standard|NotificationCenter\.default|(?:un)?setenv\(\)|SecItem\w+\(\))/,
    },
    { kind: 'shared-state', match: /^~?(?!URLSession|XCUI)[A-Z]\w*\.shared(?:Instance)?\b/ },
    { kind: 'io', match: /^~?(?:FileManager|FileHandle|Process\(\)|NSPersistentContainer\(\)|Realm\(\)|sqlite3_open)/ },
    { kind: 'io', match: /^~?(?:Data|String)\(\)|\.write\(\)$/, text: /\((?:contentsOf|contentsOfFile|to|toFile):/ },
    {
      kind: 'screenshot',
      match: /(?:^|[.~])(?:assertSnapshots?|FBSnapshotVerify\w+|screenshot|performAccessibilityAudit)\(\)/,
    },
    { kind: 'ui', match: /^~?XCUI(?:Application|Device|Element)/ },
    { kind: 'performance', match: /^(?:this\.)?measure(?:Metrics)?\(\)$/ },
  ],
  remedies: [
    {
      kind: 'network',
      match: /\.protocolClasses\b|URLProtocol\.registerClass\(\)|^~?(?:\w*HTTPStubs|Mocker)\.|^stub\(\)/,
    },
  ],
};
