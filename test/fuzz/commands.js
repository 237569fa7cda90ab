// What a fuzzed project is put through. Each command gives what it would report.
import { openBacklog } from '../../dist/commands/audit/backlog/index.js';
import { audit, coverage, mocks, prune, results, smoke } from '../../dist/index.js';

const COMMANDS = {
  audit: (scope) => audit(scope),
  mocks: (scope) => mocks(scope),
  record: (scope) => audit({ ...scope, updateBaseline: true }),
  coverage: async (scope) => [
    await coverage({ ...scope, reports: ['report'] }),
    await audit({ ...scope, coverageFiles: ['report'] }),
  ],
  results: async (scope) => [
    await results({ ...scope, files: ['report'] }),
    await audit({ ...scope, results: ['report'] }),
  ],
  async backlog(scope) {
    const backlog = openBacklog(await audit(scope), scope);
    return backlog.add(backlog.candidates.map((_, index) => index + 1));
  },
  smoke: (scope) => smoke(scope),
  prune: (scope, path) => prune({ ...scope, path, patch: 'prune.patch' }),
  verify: (scope, path) => prune({ ...scope, verify: path }),
};

/** `steps` are commands by name, each with its argument if it takes one. */
export async function runSteps(root, steps) {
  const reports = [];
  for (const [name, argument] of steps) reports.push(await COMMANDS[name]({ root, cwd: root, cache: false }, argument));
  return reports;
}
