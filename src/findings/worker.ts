/** The entry of a thread that audits a share of the files. */
import { parentPort, workerData } from 'node:worker_threads';
import { DependencyLog } from '../analysis/link/cache/dependency-log.js';
import { rebuildWorkspace } from '../analysis/workspace/index.js';
import { analyseShare } from './share.js';
import type { Assignment } from './threads.js';

const { spec, known, ...share } = workerData as Assignment;
const dependencyLog = known && new DependencyLog();
for (const [key, answer] of known ?? []) dependencyLog?.noteAnswer(key, answer);
dependencyLog?.flush();
void analyseShare(rebuildWorkspace(spec, dependencyLog), share, (done) =>
  parentPort?.postMessage(JSON.stringify({ ...done, batch: dependencyLog?.flush() })),
);
