import type { Layout } from '../../../../model/layout.js';
import { memoised } from '../../../../model/memo.js';
import { loadLaneReader } from '../../../../toolchains/fastfile.js';
import { APPLE_ACTIONS } from '../../../../toolchains/swift/fastlane-actions.js';
import { loadSwiftGrammar } from '../../../../toolchains/swift/syntax.js';
import type { PlatformSupport } from '../support.js';
import { generate } from './generate.js';
import { membership } from './membership.js';
import { readToday } from './today.js';

export async function load(): Promise<PlatformSupport> {
  const lanes = await loadLaneReader(APPLE_ACTIONS);
  await loadSwiftGrammar();
  const todayIn = memoised((layout: Layout) => readToday(layout, lanes));
  return {
    membership: (layout, files) => membership(todayIn(layout), files),
    generate: (files, { layout, outDir }) => generate(todayIn(layout), files, outDir),
  };
}
