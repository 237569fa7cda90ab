import { argument, durationAt } from '../contract/terms.js';
import { timeLimit, type TraitTable } from '../contract/traits.js';

export const traits: TraitTable = {
  terms: [
    {
      kind: 'sleep',
      match: /^(?:(?:globalThis|global|window)\.)?setTimeout\(\)$/,
      limit: (call) => (argument(call, 1) ? durationAt(1)(call) : 0),
      followsClock: true,
    },
    {
      kind: 'screenshot',
      match: /\.(?:toHaveScreenshot|toMatchImageSnapshot|matchImageSnapshot|screenshot|percySnapshot)\(\)/,
    },
    {
      kind: 'timed-wait',
      match: /(?:^|[.~])(?:waitFor\w*|waitUntil|find(?:All)?By\w+|toBeVisible|toPass)\(\)$/,
      text: /\btimeout\b/,
      limit: timeLimit(1),
    },
    {
      kind: 'clock',
      match: /^(?:Date|(?:(?:node:)?perf_hooks\.)?performance)\.now\(\)|^process\.hrtime|^luxon\.DateTime\.now\(\)/,
    },
    { kind: 'clock', match: /^(?:Date|moment|dayjs)(?:\.default)?\(\)/, text: /(?:Date|moment|dayjs)\(\)/ },
    {
      kind: 'random',
      match:
        /^Math\.random\(\)|^(?:node:)?crypto\.randomInt\(\)|^(?:@faker-js\/)?faker\..*\(\)|^lodash\b.*\.(?:random|sample|sampleSize|shuffle)\(\)/,
    },
    { kind: 'shared-state', match: /^(?:window\.)?(?:local|session)Storage\.setItem\(\)|^process\.chdir\(\)/ },
    { kind: 'ordering', match: /\.describe\.serial\b/ },
    { kind: 'ordering', match: /\.describe\.configure\(\)/, text: /\bserial\b/ },
    {
      kind: 'network',
      match:
        /^(?:(?:globalThis\.|window\.|node-|cross-|undici\.)?fetch|(?:axios|got|ky|superagent)(?:\.default)?(?:\.(?:get|post|put|patch|delete|head|request))?|(?:node:)?https?\.(?:get|request)|WebSocket)\(\)/,
    },
    {
      kind: 'io',
      match:
        /^(?:node:)?(?:fs|fs\/promises|fs-extra|child_process|execa|better-sqlite3|sqlite3?|pg|mysql2?|mongodb|ioredis|testcontainers)[.(].*\)/,
    },
    {
      kind: 'ui',
      match:
        /^cy\.\w+\(\)|(?:^|[.~])(?:page\.(?:goto|locator|getBy\w+)|browser\.(?:url|newPage)|device\.launchApp)\(\)/,
    },
    { kind: 'performance', match: /^(?:vitest\.bench|tinybench|benchmark)\b/ },
  ],
  remedies: [
    {
      kind: 'clock',
      match:
        /\.(?:useFakeTimers|setSystemTime|timers\.enable|clock\.(?:install|setFixedTime))\(\)|^(?:cy\.clock\(\)|(?:mockdate|timekeeper|@sinonjs\/fake-timers)\.)/,
    },
    { kind: 'clock', match: /\.(?:spyOn|stub|method)\(\)/, text: /\((?:Date|performance)\b/ },
    { kind: 'random', match: /\.seed\(\)|^seedrandom\b/ },
    { kind: 'random', match: /\.(?:spyOn|stub|method)\(\)/, text: /\(Math\b/ },
    {
      kind: 'network',
      match:
        /^(?:nock|msw|fetch-mock|jest-fetch-mock|axios-mock-adapter|undici\.MockAgent)\b|\.(?:listen|createServer)\(\)|(?:fetch|axios)\b.*\.mock\w+\(\)/,
    },
    {
      kind: 'network',
      match: /\.(?:mock|spyOn|stub|stubGlobal|method|mocked)\(\)/,
      text: /\b(?:fetch|axios|got|ky|https?|WebSocket)\b/,
    },
    { kind: 'network', match: /^(?:(?:globalThis|global|window)\.)fetch$/ },
    { kind: 'io', match: /\.mock\(\)/, text: /\(['"](?:node:)?(?:fs|child_process)\b/ },
  ],
  globals: /^(?:process\.env|globalThis|global|window)\b/,
};
