import { rules } from '../../commands/rules/index.js';
import { RULES_FORMATS } from '../../report/formats.js';
import type { Flags } from '../flags.js';
import { emit } from '../output.js';

export async function run([id]: string[], flags: Flags): Promise<boolean> {
  await emit(rules(id), RULES_FORMATS, flags);
  return true;
}
