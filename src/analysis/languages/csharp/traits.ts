import { timeLimit, type TraitTable } from '../contract/traits.js';

export const traits: TraitTable = {
  terms: [
    { kind: 'timed-wait', match: /\.(?:Wait|WaitOne|WaitAsync)\(\)$/, limit: timeLimit(1, 0) },
    {
      kind: 'clock',
      match:
        /^(?:System\.)?(?:DateTime(?:Offset)?\.(?:Now|UtcNow|Today)\b|(?:Diagnostics\.)?Stopwatch\b|Environment\.TickCount)/,
    },
    { kind: 'random', match: /^(?:System\.)?Random(?:\(\)|\.Shared)/, text: /Random(?:\(\)|\.Shared)/ },
    { kind: 'shared-state', match: /^(?:System\.)?Environment\.SetEnvironmentVariable\(\)/ },
    { kind: 'ordering', match: /^(?:NUnit\.Framework\.|Xunit\.)?(?:Order|TestCaseOrderer)\(\)$/ },
    { kind: 'network', match: /^(?:System\.Net\.Http\.)?HttpClient\(\)\.(?:Get|Post|Put|Delete|Send)\w*Async\(\)/ },
    {
      kind: 'io',
      match:
        /^(?:System\.\w+\.)?(?:(?:File|Directory)\.\w+|FileStream|Process\.Start|(?:Sql|Sqlite|Npgsql)Connection)\(\)/,
    },
    { kind: 'screenshot', match: /\.(?:ScreenshotAsync|GetScreenshot)\(\)/ },
    { kind: 'performance', match: /(?:^|\.)BenchmarkRunner\./ },
  ],
  remedies: [
    { kind: 'network', match: /(?:^|[.~])(?:WireMockServer|MockHttpMessageHandler|TestServer)\b/ },
    { kind: 'network', match: /(?:^|\.)HttpClient\(\)$/, text: /HttpClient\([^)]/ },
  ],
};
