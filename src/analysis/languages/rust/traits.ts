import { timeLimit, type TraitTable } from '../contract/traits.js';

export const traits: TraitTable = {
  terms: [
    { kind: 'timed-wait', match: /\.recv_timeout\(\)$|[.~]time\.timeout\(\)$/, limit: timeLimit(1, 0) },
    { kind: 'clock', match: /(?:^|[.~])(?:Instant|SystemTime|Utc|Local|OffsetDateTime)\.now(?:_utc)?\(\)/ },
    {
      kind: 'random',
      match: /^(?:rand\.(?:random\w*|thread_rng|rng)|fastrand\.[a-z]\w*)\(\)|\.from_(?:entropy|os_rng)\(\)/,
    },
    { kind: 'shared-state', match: /^(?:std\.)?env\.(?:set_var|remove_var|set_current_dir)\(\)/ },
    { kind: 'ordering', match: /^serial_test\./ },
    {
      kind: 'network',
      match: /^(?:reqwest|ureq)\.(?:.*\.)?(?:get|post|put|delete)\(\)|(?:^|[.~])TcpStream\.connect\(\)/,
    },
    { kind: 'io', match: /^(?:(?:std|tokio)\.(?:fs\.|process\.Command)|tempfile\.|assert_cmd\.|rusqlite\.|sqlx\.)/ },
    { kind: 'performance', match: /^(?:criterion\.|test\.Bencher\b)/ },
  ],
  remedies: [
    ...(['clock', 'timed-wait'] as const).flatMap((kind) => [
      { kind, match: /(?:^|[.~])time\.pause\(\)/ },
      { kind, match: /(?:^|[.~])test\(\)|\.start_paused\(\)/, text: /start_paused(?: = |\()true/ },
    ]),
    { kind: 'network', match: /^(?:wiremock|mockito|httpmock)\.|\.local_addr\(\)|(?:^|[.~])TcpListener\.bind\(\)/ },
  ],
};
