import { commandsOf } from '../../../../toolchains/follow.js';
import { loadLaneReader } from '../../../../toolchains/swift/wrappers.js';
import type { PlatformSupport } from '../support.js';
import { generate } from './generate.js';
import { membership } from './membership.js';
import { readToday } from './today.js';

export async function load(): Promise<PlatformSupport> {
  const lanes = await loadLaneReader(commandsOf);
  return {
    membership: (layout, files) => membership(readToday(layout, lanes), files),
    generate: (files, { layout, outDir }) => generate(readToday(layout, lanes), files, outDir),
  };
}
