/** The entry of a thread that audits a share of the files. */
import { parentPort, workerData } from 'node:worker_threads';
import { Ledger } from '../analysis/link/ledger.js';
import { rebuildWorkspace } from '../analysis/workspace/index.js';
import { workShift } from './shift.js';
import type { Assignment } from './threads.js';

const { blueprint, known, ...share } = workerData as Assignment;
const ledger = known && new Ledger();
for (const [question, answer] of known ?? []) ledger?.known.set(question, answer);
void workShift(rebuildWorkspace(blueprint, ledger), share, (done) => parentPort?.postMessage(JSON.stringify(done)));
