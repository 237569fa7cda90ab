import { join, resolve } from 'node:path';
import { findAll } from '../../findings/index.js';
import { findConfig } from '../../config/find.js';
import { exists } from '../../host/exists.js';
import { locate } from '../../host/root.js';
import { writeFiles } from '../../host/write.js';
import { BASELINE_FILE, isAsSureAs } from '../../model/findings.js';
import type { InitReport } from '../../model/init.js';
import type { ScopeOptions } from '../../analysis/workspace/options.js';
import { PRE_COMMIT, WORKFLOW } from './snippets.js';

export type InitOptions = Pick<ScopeOptions, 'root' | 'cwd' | 'cache' | 'onProgress'>;

const CONFIG_FILE = 'testworth.config.json';
const SCHEMA = './node_modules/testworth/schema.json';

/** Writes a minimal config and a baseline of the whole root. It keeps either one that is there already. */
export async function init(options: InitOptions = {}): Promise<InitReport> {
  const { cache, onProgress } = options;
  const { root } = locate([], { cwd: resolve(options.cwd ?? '.'), root: options.root });
  const config = await findConfig(root, undefined);
  const isRecorded = exists(join(root, BASELINE_FILE));
  // The audit comes first, so that bad input leaves nothing half done.
  const { report } = await findAll({ root, cwd: root, cache, onProgress, updateBaseline: !isRecorded });
  const { findings, gate } = report;
  if (!config) {
    // With today's findings accepted, the gate can be stricter than the default.
    const minimal = { ...(exists(join(root, SCHEMA)) && { $schema: SCHEMA }), failOn: 'high' };
    const content = `${JSON.stringify(minimal, null, 2)}\n`;
    writeFiles([{ path: join(root, CONFIG_FILE), content, refusal: () => 'exists already' }], { root });
  }
  const accepted = findings.filter(
    ({ baselined, confidence }) => baselined && isAsSureAs(confidence, gate.minConfidence),
  );
  return {
    schemaVersion: 1,
    config: { file: config?.name ?? CONFIG_FILE, written: !config },
    baseline: {
      file: BASELINE_FILE,
      written: !isRecorded,
      findings: accepted.length,
      critical: accepted.filter(({ severity }) => severity === 'critical').length,
    },
    snippets: { workflow: WORKFLOW, preCommit: PRE_COMMIT },
  };
}
