import { now, print, screenOf } from '../../host/process.js';
import { untilInterrupted } from '../../host/spawn.js';
import type { RunReport } from '../../model/run-report.js';
import { RUN_FORMATS } from '../../report/formats.js';
import { liveLines } from '../../report/run/live.js';
import { run as runSuites, type RunOptions } from '../../commands/run/index.js';
import type { Flags } from '../flags.js';
import { emit } from '../output.js';

const REDRAW_MS = 250;

/** On a terminal, each running suite has a line that is redrawn in place. */
async function withLiveLines(options: RunOptions): Promise<RunReport> {
  if (!screenOf('stderr').interactive || options.dryRun) return runSuites(options);
  const running = new Map<string, { run: number; since: number }>();
  let finished = 0;
  let drawn = 0;
  const show = (lines: string[]): Promise<void> => {
    const erase = drawn > 0 ? `\r\u001B[${drawn}A\u001B[J` : '';
    drawn = lines.length;
    return print('stderr', erase + lines.map((line) => `${line}\n`).join(''));
  };
  const draw = (): void => {
    const suites = [...running].map(([name, state]) => ({
      name,
      run: state.run,
      seconds: (now() - state.since) / 1000,
    }));
    void show(liveLines(suites, { finished, repeat: options.repeat ?? 1, width: screenOf('stderr').width }));
  };
  const onProgress: RunOptions['onProgress'] = (progress) => {
    if (progress.event === 'start') running.set(progress.suiteName, { run: progress.run, since: now() });
    else {
      running.delete(progress.suiteName);
      finished += 1;
    }
    draw();
  };
  const timer = setInterval(draw, REDRAW_MS);
  try {
    return await runSuites({ ...options, onProgress });
  } finally {
    clearInterval(timer);
    await show([]);
  }
}

export async function run([path]: string[], flags: Flags): Promise<boolean> {
  const { root, config, timeout, parallel, coverage, skipEmpty, requireTests, repeat, dryRun } = flags;
  const options = { path, root, config, timeout, parallel, coverage, skipEmpty, requireTests, repeat, dryRun };
  const { record, changed, base, budget, shard, args, cache } = flags;
  const choice = { record, changed, base, budget, shard, args };
  const report = await untilInterrupted((signal) => withLiveLines({ ...options, ...choice, cache, signal }));
  await emit(report, RUN_FORMATS, flags);
  return !report.interrupted && (report.status === 'passed' || report.dryRun || flags.allowFailures === true);
}
