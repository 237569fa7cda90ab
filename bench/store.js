// The row for a large record.
import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { measure, scratch } from './measure.js';
import { inTurns, target } from './statistics.js';

const CLIENT = join(import.meta.dirname, 'store-client.js');

export function* store({ turns }) {
  const root = join(scratch, 'store');
  mkdirSync(root);
  const step = (name) => () => measure([CLIENT, name, root], { cpu: true });
  step('make')();
  const measured = inTurns(
    [
      { name: 'load', run: step('load') },
      { name: 'add a partial run', run: step('update'), slow: true },
    ],
    turns,
  );
  step('load')();
  const folder = join(root, '.testworth', 'record');
  const bytes = readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  yield {
    title: 'A generated record of 100,000 tests, in CPU time',
    measured,
    notes: [`${(bytes / 1e6).toFixed(0)} MB on disk`],
    targets: [target(measured[0].seconds, 's to load', 'under', 1), target(measured[0].megabytes, 'MB', 'under', 500)],
  };
}
