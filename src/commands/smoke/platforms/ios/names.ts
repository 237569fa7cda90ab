import { nameOf } from '../../../../model/paths.js';
import type { Run } from '../../../../toolchains/swift/runs.js';

/** The stem of each run's files: `Smoke`, and more where there are several. */
export function planStems(runs: readonly Run[]): string[] {
  if (runs.length === 1) return ['Smoke'];
  const stems = runs.map(({ container, schemeName, plan }) => {
    const isShared = runs.filter((run) => run.schemeName === schemeName).length > 1;
    const owner = schemeName ?? nameOf(container);
    const isNamesake = schemeName === undefined && plan?.name === owner;
    const name = `${owner} ${(isShared && !isNamesake && plan?.name) || ''}`;
    return `Smoke-${name.match(/[\p{L}\p{N}]+/gu)?.join('-') ?? 'Package'}`;
  });
  return stems.map((stem, index) => (stems.indexOf(stem) === index ? stem : `${stem}-${index + 1}`));
}
