import { loadLaneReader } from '../../../../toolchains/fastfile.js';
import { APPLE_ACTIONS } from '../../../../toolchains/swift/fastlane-actions.js';
import type { PlatformSupport } from '../support.js';
import { generate } from './generate.js';
import { membership } from './membership.js';
import { readToday } from './today.js';

export async function load(): Promise<PlatformSupport> {
  const lanes = await loadLaneReader(APPLE_ACTIONS);
  return {
    membership: (layout, files) => membership(readToday(layout, lanes), files),
    generate: (files, { layout, outDir }) => generate(readToday(layout, lanes), files, outDir),
  };
}
