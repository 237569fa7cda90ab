import { timeLimit, type TraitTable } from '../contract/traits.js';

export const traits: TraitTable = {
  terms: [
    { kind: 'timed-wait', match: /^context\.WithTimeout\(\)$/, limit: timeLimit(1, 1) },
    { kind: 'timed-wait', match: /\/testify\/\w+\.Eventually\w*\(\)$/, limit: timeLimit(1, 2) },
    { kind: 'timed-wait', match: /^time\.After\(\)/, limit: timeLimit(1, 0) },
    { kind: 'clock', match: /^time\.(?:Now|Since|Until)\(\)/ },
    { kind: 'random', match: /^math\/rand(?:\/v2)?\.(?!New|Seed|Rand\b)\w+\(\)/ },
    { kind: 'random', match: /^math\/rand\.(?:NewSource|Seed)\(\)/, text: /\.Now\(\)/ },
    { kind: 'shared-state', match: /^(?:os\.(?:Setenv|Unsetenv|Clearenv|Chdir)|flag\.Set)\(\)/ },
    {
      kind: 'network',
      match:
        /^(?:net\/http\.(?:DefaultClient\.)?(?:Get|Post|PostForm|Head|Do)|net\.(?:Dial|DialTimeout|Lookup\w+))\(\)/,
    },
    {
      kind: 'io',
      match:
        /^(?:os\.(?:Create|Open|Read|Write|Mkdir|Remove)\w*|io\/ioutil\.(?:\w+File|\w+Dir)|os\/exec\.Command\w*|database\/sql\.Open|testing\.\w+\.TempDir)\(\)|\/testcontainers-go\b/,
    },
    { kind: 'screenshot', match: /\.(?:Must|Capture|Full)?Screenshot\(\)/ },
    { kind: 'performance', match: /^testing\.(?:B\.(?:N|Loop|Run\w*|ResetTimer)\b|Benchmark\(\)|AllocsPerRun\(\))/ },
  ],
  remedies: [
    { kind: 'clock', match: /^testing\/synctest\./ },
    { kind: 'timed-wait', match: /^testing\/synctest\./ },
    { kind: 'random', match: /^math\/rand\.Seed\(\)/, text: /Seed\(\w+\)/ },
    { kind: 'network', match: /^(?:net\/http\/httptest\.New\w*Server|net\.Listen)\(\)|\/(?:httpmock|gock)\b/ },
  ],
};
