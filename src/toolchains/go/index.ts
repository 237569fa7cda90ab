import { join, posix } from 'node:path';
import { exists } from '../../host/exists.js';
import type { Layout } from '../../model/layout.js';
import type { RunFault } from '../../model/results.js';
import { pathIn, upwardsFrom } from '../../model/paths.js';
import { goTestEvents } from '../../evidence/results/index.js';
import type { Adapter } from '../adapter.js';
import { suitesOf } from '../suites.js';
import { textOf } from '../read.js';
import { divide, targetsOf } from './parts.js';
import { placed } from './places.js';
import { argumentsFor, isBenchmark } from './select.js';

const BUILD_ERROR = /^(\S.*?\.go):(\d+):\d+: (.+)/;
const MAX_FAULTS = 50;

const go: Adapter = {
  runner: 'go',
  // `./...` stops at the next go.mod, in a workspace too, so each module is a suite and no test runs twice.
  suitesIn: (layout) => suitesOf(layout, 'go', ({ stack }) => stack === 'go'),
  leavesOut: isBenchmark,
  divide,
  async plan(suite, launch) {
    const { project } = suite;
    const { layout, scratch, coverage, seed, only } = launch;
    const events = goTestEvents();
    const buildFaults: RunFault[] = [];
    const profile = join(scratch, 'cover.out');
    const env: Record<string, string> = isLeftOutOfWorkspace(layout, project.directory) ? { GOWORK: 'off' } : {};
    const recorder = launch.record
      ? await (await import('./record/index.js')).recorderFor(project, launch, env)
      : undefined;
    const covering = coverage ? [`-coverprofile=${profile}`] : [];
    const commandWith = (flags: string[]): string[] => [
      'go',
      'test',
      '-json',
      '-count=1',
      ...(seed === undefined ? [] : [`-shuffle=${seed}`]),
      ...flags,
      ...(only ? argumentsFor(layout, project.directory, only) : targetsOf(suite, launch)),
      ...(recorder?.args ?? launch.args ?? []),
    ];
    return {
      command: commandWith(recorder?.flags ?? covering),
      // The cover tool does not read an overlay, so coverage takes a run of its own.
      afterwards: recorder && coverage ? commandWith(covering) : undefined,
      env: { ...env, ...recorder?.env },
      prepare: recorder?.prepare,
      install: 'Install Go: https://go.dev/dl',
      // Before Go 1.24, the compiler's errors are plain lines on stderr.
      onLine(line, stream) {
        const [, file, row, message] = (stream === 'stderr' && BUILD_ERROR.exec(line)) || [];
        if (!file || !message) events.add(line);
        else if (buildFaults.length < MAX_FAULTS) buildFaults.push({ name: 'build', message, file, line: Number(row) });
      },
      collect({ exitCode, tail }) {
        const { tests, faults } = placed(events.finish(), project, layout);
        if (exitCode !== 0) faults.unshift(...buildFaults);
        const isEmpty = exitCode === 0 || /^no packages to test$/m.test(tail);
        return {
          tests,
          faults,
          noTests: isEmpty && tests.length === 0,
          coverageFiles: [profile].filter(exists),
          ...recorder?.collect(tests),
        };
      },
    };
  },
};

export const ADAPTERS: Adapter[] = [go];

/** Go refuses to test a module below a go.work that does not use it. */
function isLeftOutOfWorkspace(layout: Layout, directory: string): boolean {
  const folder = upwardsFrom(directory).find((above) => layout.has(pathIn(above, 'go.work')));
  if (folder === undefined || process.env.GOWORK) return false;
  const text = textOf(layout, pathIn(folder, 'go.work')).replace(/\/\/.*/g, '');
  const used = [...text.matchAll(/^[ \t]*use\b\s*(?:\(([^)]*)\)|(.*))/gm)]
    .flatMap(([, block, single]) => (block ?? single ?? '').split('\n'))
    .map((path) => path.trim().replace(/^["`]|["`]$/g, ''))
    .filter(Boolean);
  const root = layout.root.replaceAll('\\', '/');
  return !used.some((path) => posix.resolve(root, folder, path) === posix.resolve(root, directory));
}
