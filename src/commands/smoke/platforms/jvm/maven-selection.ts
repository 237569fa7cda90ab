import { posix } from 'node:path';
import { wrapperAbove } from '../../../../toolchains/jvm/builds.js';
import { listsFor } from '../../../../toolchains/jvm/maven/select.js';
import { shellLine } from '../../../../toolchains/shell/quote.js';
import { joined, type Selection, type TierRequest } from './selection.js';

export function mavenSelection(request: TierRequest): Selection {
  const { layout, build, folder, tier, outDir, members } = request;
  const { goal, lists } = listsFor(members, (member) => request.classesOf(member, 'outer').map((type) => ({ type })));
  const pathOf = (plugin: string): string => `${folder}/${tier}.${plugin}.txt`;
  const flags = lists.map(
    ({ plugin, property, flag }) =>
      `${flag} -D${property}="$(${shellLine(['cat', posix.join(outDir, pathOf(plugin))])})"`,
  );
  const wrapper = wrapperAbove(layout, build, 'mvnw');
  const maven = [wrapper ? `./${wrapper}` : 'mvn', '--batch-mode', ...(build === '' ? [] : ['--file', build]), goal];
  const settings = joined(members);
  const line = [shellLine([...maven, ...settings.properties]), ...flags].join(' ');
  return {
    files: lists.map(({ plugin, patterns }) => ({ path: pathOf(plugin), content: `${patterns}\n` })),
    launches: [{ line, settings, onDevice: false }],
    notes: [],
  };
}
