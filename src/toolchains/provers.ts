import type { Prover } from './prover.js';

const PROVERS: { runners: RegExp; load(): Promise<{ PROVER: Prover }> }[] = [
  { runners: /^(?:vitest|jest|mocha|node:test)$/, load: () => import('./node/prove/index.js') },
  { runners: /^(?:pytest|unittest|django)$/, load: () => import('./python/prove/index.js') },
  { runners: /^go$/, load: () => import('./go/prove/index.js') },
];

export async function proverFor(runner: string): Promise<Prover | undefined> {
  return (await PROVERS.find(({ runners }) => runners.test(runner))?.load())?.PROVER;
}
