/** `go test`, in each module. */
import { groupBy } from '../../../model/group.js';
import { pathIn } from '../../../model/paths.js';
import { argumentsOf, takenBy } from '../../../toolchains/go/commands.js';
import { selectionsOf } from '../../../toolchains/go/select.js';
import { membershipOf } from '../ci/membership.js';
import { scriptedTiers } from '../ci/selection.js';
import type { PlatformSupport } from './support.js';

export const go: PlatformSupport = {
  membership: (layout, files, commands) =>
    membershipOf(commands, (command) => {
      const args = argumentsOf(command.words);
      return args && { runner: 'go test', files: takenBy(layout, args, command.directory, files) };
    }),
  generate(files, generation) {
    const { layout } = generation;
    const manifest = ['', ...files.map(({ project }) => project)]
      .map((folder) => pathIn(folder, 'go.mod'))
      .find((path) => layout.has(path) && !path.includes('${{'));
    const version: Record<string, string> = manifest ? { 'go-version-file': manifest } : { 'go-version': 'stable' };
    return {
      ...scriptedTiers('go', files, generation, (selected) =>
        [...groupBy(selected, ({ project }) => project)].flatMap(([module, own]) =>
          selectionsOf(
            layout,
            module,
            own.map(({ file }) => file),
          ),
        ),
      ),
      setUp: [{ uses: 'actions/setup-go@v7', with: version }],
      notes: ['Commit the scripts in go/. They name test functions, so generate them again when one is added.'],
    };
  },
};
