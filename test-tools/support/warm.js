import { loadSettings } from '../../dist/config/index.js';
import { withBench } from '../../dist/execution/bench.js';
import { checkOptions } from '../../dist/execution/options.js';
import { Copy } from '../../dist/host/copy.js';
import { withScratch } from '../../dist/host/scratch.js';
import { readLayout } from '../../dist/project/layout.js';
import { discover } from '../../dist/selection/discover.js';

/** Lends the bench of the project's one suite. */
export function withBenchOf(root, work) {
  return withScratch(async (scratch) => {
    const copy = new Copy(root, scratch);
    const settings = await loadSettings(root, {});
    const layout = readLayout(copy.root, settings, [], readLayout(root, settings, []).files);
    const { tasks } = await discover({ layout, settings, options: checkOptions({}) }, '');
    return withBench({ copy, layout, task: tasks[0], scratch, signal: new AbortController().signal }, work);
  });
}
