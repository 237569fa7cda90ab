// The mutation tools that `prove --deep` is compared with, by runner. `run` gives the CPU time and the breaks that were run.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { measureCommand, scratch } from './measure.js';

const RUN_BY_STRYKER = new Set(['Killed', 'Survived', 'Timeout', 'RuntimeError']);

function stryker(testRunner, cheaper) {
  const plugin = `@stryker-mutator/${testRunner}-runner`;
  return {
    name: 'StrykerJS',
    cheaper,
    isInstalled: ({ root }) => existsSync(join(root, 'node_modules', plugin)),
    run({ root }, files) {
      const [config, report] = [join(scratch, 'stryker.json'), join(scratch, 'mutants.json')];
      const options = { testRunner, plugins: [plugin], mutate: files, coverageAnalysis: 'perTest' };
      writeFileSync(config, JSON.stringify({ ...options, reporters: ['json'], jsonReporter: { fileName: report } }));
      const { seconds } = measureCommand(['node_modules/.bin/stryker', 'run', config], { cwd: root, cpu: 'tree' });
      const mutants = Object.values(JSON.parse(readFileSync(report, 'utf8')).files).flatMap((file) => file.mutants);
      return { seconds, breaks: mutants.filter(({ status }) => RUN_BY_STRYKER.has(status)).length };
    },
  };
}

/** `cheaper` is the target: how many times less a break must cost in `prove`. */
export const PEERS = {
  vitest: stryker('vitest', 4),
  jest: stryker('jest', 3),
};
