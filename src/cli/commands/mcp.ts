import { serve } from '../../mcp/index.js';
import type { Flags } from '../flags.js';

export async function run(_operands: string[], { root, config, allowRun }: Flags): Promise<boolean> {
  await serve({ root, config, allowRun });
  return true;
}
