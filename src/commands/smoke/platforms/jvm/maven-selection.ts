import { posix } from 'node:path';
import { shellLine } from '../../../../toolchains/shell/quote.js';
import { isFailsafe } from './modules.js';
import { wrapperAbove, type Selection, type TierRequest } from './selection.js';

/** `-Dtest` replaces the pom's own includes, where an includes file would add to them. */
export function mavenSelection(request: TierRequest): Selection {
  const { build, folder, tier, outDir, members } = request;
  const hasFailsafe = members.some(isFailsafe);
  const plugins = [
    { plugin: 'surefire', key: 'test' },
    ...(hasFailsafe ? [{ plugin: 'failsafe', key: 'it.test' }] : []),
  ];
  const lists = plugins.map(({ plugin, key }) => {
    const classes = members
      .filter((member) => isFailsafe(member) === (plugin === 'failsafe'))
      .flatMap((member) => request.classesOf(member, 'outer'));
    const patterns = [...new Set(classes)]
      .map((type) => type.replaceAll('.', '/'))
      .flatMap((type) => [type, `${type}$*`]);
    const path = `${folder}/${tier}.${plugin}.txt`;
    return {
      // An empty selection would run everything.
      file: { path, content: `${patterns.join(',') || 'NoTestInThisTier'}\n` },
      flags: `-D${plugin}.failIfNoSpecifiedTests=false -D${key}="$(${shellLine(['cat', posix.join(outDir, path)])})"`,
    };
  });
  const wrapper = wrapperAbove(request, 'mvnw');
  const maven = [wrapper ? `./${wrapper}` : 'mvn', '--batch-mode', ...(build === '' ? [] : ['--file', build])];
  const run = [shellLine([...maven, hasFailsafe ? 'verify' : 'test']), ...lists.map(({ flags }) => flags)].join(' ');
  return { files: lists.map(({ file }) => file), steps: [{ name: `${tier} tests`, run }], onDevice: [], notes: [] };
}
