/** pytest, unittest and Django's runner. */
import { groupBy } from '../../../model/group.js';
import { startOf, takenBy } from '../../../toolchains/python/commands.js';
import { installsIn } from '../../../toolchains/python/install.js';
import { canSelect, selectionsOf } from '../../../toolchains/python/select.js';
import { membershipOf } from '../ci/membership.js';
import { scriptedTiers, stepOf } from '../ci/selection.js';
import { type PlatformSupport, runningAt } from './support.js';

export const python: PlatformSupport = {
  membership: (layout, files, commands) =>
    membershipOf(commands, (command) => {
      const start = startOf(layout, command);
      const own = files.filter(({ framework }) => start?.runner === 'pytest' || framework === 'unittest');
      return start && { runner: start.runner, files: takenBy(layout, start, own) };
    }),
  generate(files, generation) {
    const { layout } = generation;
    const version: Record<string, string> = layout.has('.python-version')
      ? { 'python-version-file': '.python-version' }
      : { 'python-version': '3.x' };
    const projects = new Set(runningAt('T2', files).map(({ project }) => project));
    const installs = [...projects].flatMap((project) => installsIn(layout, project));
    const unscripted = [...projects].filter((project) => !canSelect(layout, project));
    const scripted = files.filter(({ project }) => !unscripted.includes(project));
    return {
      ...scriptedTiers('python', scripted, generation, (selected) =>
        [...groupBy(selected, ({ project }) => project)].flatMap(([project, own]) =>
          selectionsOf(
            layout,
            project,
            own.map(({ file }) => file),
          ),
        ),
      ),
      setUp: [{ uses: 'actions/setup-python@v7', with: version }, ...stepOf('Install', installs)],
      unselected: runningAt('T2', files)
        .filter(({ project }) => unscripted.includes(project))
        .map(({ file }) => file),
      notes: [
        "Commit the scripts in python/, and check that the workflow's Install step has what the tests need.",
        ...unscripted.map(
          (project) =>
            `No script runs the tests of ${project || 'the root project'}: its make or tox command sets them up, and cannot be narrowed to a tier. Move that set-up into conftest.py or the settings.`,
        ),
      ],
    };
  },
};
