/** Builds each package's test binary once, with the suite's own command. */
import { join, relative, resolve } from 'node:path';
import { append } from '../../../model/group.js';
import { pathFrom } from '../../../model/paths.js';
import type { Project } from '../../../model/project.js';
import type { Obstacle, SelectedTest } from '../../adapter.js';
import type { Bench } from '../../prover.js';
import type { Sources } from './sources.js';
import { BUILD_ONLY } from '../commands.js';

export interface Binary {
  importPath: string;
  /** The package's, relative to the root. */
  folder: string;
  path: string;
  /** Those that `go test` would give it. */
  flags: string[];
}

/** `-work` keeps the binaries. */
const FLAGS = ['-vet=off', '-work', BUILD_ONLY];
const ECHO = /^"?(.*?\.test(?:\.exe)?)"? (-.*?)\r?$/m;
const BUILD_ERROR = /^(\S.*?\.go):(\d+)(?::\d+)?: (.+)/;

function eventIn(line: string): { Action?: string; Package?: string; Output?: string } {
  try {
    return JSON.parse(line) as object;
  } catch {
    return { Output: `${line}\n` };
  }
}

export async function build(
  bench: Bench,
  project: Project,
  sources: Sources,
  only: readonly SelectedTest[] | undefined,
  seconds: number,
): Promise<Binary[] | Obstacle> {
  const { root } = bench.layout;
  const args = [...FLAGS];
  for (;;) {
    await sources.write();
    const launch = bench.launch({ only, args });
    const plan = await bench.plan(launch);
    if ('problem' in plan) return plan;
    const outputs = new Map<string, string[]>();
    const onLine = (line: string): void => {
      const { Package = '', Output = '' } = eventIn(line);
      append(outputs, Package, Output);
    };
    const env = { ...plan.env, GOTMPDIR: launch.scratch };
    const { exitCode, tail } = await bench.build({ command: plan.command, env, onLine }, seconds);
    const said = (outputs.get('') ?? []).join('').replaceAll(/^WORK=.*\n/gm, '');
    if (exitCode === 0)
      return [...outputs].flatMap(([importPath, output]) => {
        const [, path, flags] = ECHO.exec(output.join('')) ?? [];
        const folder = pathFrom(project.directory, `.${importPath.slice(project.name?.length)}`);
        return path ? { importPath, folder, path, flags: flags!.split(/ (?=-)/) } : [];
      });
    const places = new Map<string, [string, number]>();
    for (const [, path, row] of said.split('\n').map((line) => BUILD_ERROR.exec(line) ?? []))
      if (path)
        places.set(`${path}:${row}`, [
          relative(root, resolve(launch.directory, path)).replaceAll('\\', '/'),
          Number(row),
        ]);
    const dropped = [...places.values()].filter(([file, line]) => sources.drop(file, line));
    if (dropped.length === 0) {
      const detail = (said.trim() || tail).replaceAll(join(root, '/'), '').split('\n').slice(0, 10).join('\n');
      return { problem: `Its tests do not build in a copy of the project:\n${detail}` };
    }
    if (said.includes('too many errors')) args.push('-gcflags=-e');
  }
}
