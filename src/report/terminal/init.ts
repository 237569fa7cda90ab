import type { InitReport } from '../../model/init.js';
import { plural } from '../../model/words.js';
import { escapeControls } from './escape.js';

export function renderInit({ config, baseline, snippets }: InitReport): string {
  const file = escapeControls(config.file);
  const accepts = `${baseline.file}, which accepts ${plural(baseline.findings, 'finding')}`;
  const critical = `It accepts ${plural(baseline.critical, 'critical finding')}, which the gate now lets through. Fix critical findings, such as a focused test, first: \`testworth --no-baseline\` shows them.`;
  return [
    config.written ? `Wrote ${file}: a new high or critical finding fails the gate.` : `Kept the config in ${file}.`,
    baseline.written
      ? `Wrote ${accepts}.`
      : `Kept ${accepts}. To record it again, run \`testworth --update-baseline\`.`,
    ...(baseline.critical > 0 ? [critical] : []),
    '',
    'Commit both. Below, put your copy of testworth and its commit for OWNER and REF.',
    '',
    '# .github/workflows/testworth.yml',
    snippets.workflow,
    '# .pre-commit-config.yaml',
    snippets.preCommit,
  ].join('\n');
}
