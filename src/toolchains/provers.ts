import type { Prover } from './prover.js';

const PROVERS: { runners: RegExp; load(): Promise<{ PROVER: Prover }> }[] = [
  // A script of the project's own may start one of these runners.
  { runners: /^(?:vitest|jest|mocha|node:test|script)$/, load: () => import('./node/prove/index.js') },
  { runners: /^(?:pytest|unittest|django)$/, load: () => import('./python/prove/index.js') },
  { runners: /^go$/, load: () => import('./go/prove/index.js') },
];

export async function proverFor(runner: string): Promise<Prover | undefined> {
  return (await PROVERS.find(({ runners }) => runners.test(runner))?.load())?.PROVER;
}
