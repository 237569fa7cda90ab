import { prove, type ProveOptions } from '../../commands/prove/index.js';
import { now, print, screenOf } from '../../host/process.js';
import { untilInterrupted } from '../../host/spawn.js';
import { progressText } from '../../model/proof-progress.js';
import type { ProofProgress, ProofReport } from '../../model/proof.js';
import { PROVE_FORMATS } from '../../report/formats.js';
import { escapeControls } from '../../report/terminal/escape.js';
import { findingOptionsOf, type Flags } from '../flags.js';
import { emit } from '../output.js';
import { drawStatus } from '../status-line.js';

const REDRAW_MS = 250;
/** Often enough that no CI system takes a long run for a hung one. */
const LOG_MS = 20_000;

/** A line that is redrawn on a terminal, and a line now and then in a log. */
async function withProgress(options: ProveOptions): Promise<ProofReport> {
  const { interactive } = screenOf('stderr');
  const start = now();
  let latest: ProofProgress | undefined;
  const show = (): void => {
    const text = options.signal?.aborted ? 'Stopping' : progressText(latest, (now() - start) / 1000);
    void (interactive ? drawStatus(text) : print('stderr', `testworth: ${escapeControls(text)}\n`));
  };
  const timer = setInterval(show, interactive ? REDRAW_MS : LOG_MS);
  try {
    return await prove({ ...options, onProgress: (progress) => void (latest = progress) });
  } finally {
    clearInterval(timer);
    if (interactive) await drawStatus('');
  }
}

export async function run(paths: string[], flags: Flags): Promise<boolean> {
  const { root, config, cache, deep, timeLimit, shard, format } = flags;
  const { failOn, minConfidence, rules, changed, base } = findingOptionsOf(flags);
  const options = { paths, root, config, cache, deep, timeLimit, shard, failOn, minConfidence, rules, changed, base };
  const report = await untilInterrupted((signal) =>
    withProgress({ ...options, sources: format === 'mutation-report', signal }),
  );
  await emit(report, PROVE_FORMATS, flags);
  return report.gate.passed && report.stoppedBy !== 'interrupt';
}
