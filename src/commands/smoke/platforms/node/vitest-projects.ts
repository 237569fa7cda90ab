/** Vitest matches a filter within each of its `projects`, and passes no `--exclude` on to them. */
import type { Layout } from '../../../../model/layout.js';
import type { InventoryFile } from '../../../../model/smoke.js';
import { isWithin, nameOf } from '../../../../model/paths.js';
import { textOf } from '../../../../toolchains/read.js';
import { pathBelow } from '../../ci/selection.js';

const PROGRAM = `
import { resolve } from "node:path";
import { createVitest, parseCLI } from "vitest/node";
Object.assign(process.env, { TEST: "true", VITEST: "true", NODE_ENV: process.env.NODE_ENV ?? "test" });
const { filter, options } = parseCLI(["vitest", "run", ...process.argv.slice(1)]);
const wanted = new Set(filter.map((path) => resolve(path)));
const vitest = await createVitest("test", { ...options, watch: false });
await vitest.init();
const found = (await vitest.globTestSpecifications()).filter(({ moduleId }) => wanted.has(resolve(moduleId)));
await vitest.runTestSpecifications(found, true);
if (found.length === 0) process.exitCode = 1;
await vitest.exit();
`;

/** Stands in for `vitest run`, and takes its arguments for whole paths. */
export const EXACT_VITEST = ['node', '--input-type=module', '--eval', PROGRAM, '--'];

/** `others` are relative to the directory. */
export function needsExactVitest(layout: Layout, directory: string, files: InventoryFile[], others: string[]): boolean {
  const hasProjects = layout
    .filesIn(directory)
    .filter((path) => /^vite(?:st)?\./.test(nameOf(path)))
    .some((path) => /\b(?:projects|workspace)\s*[:,]/.test(textOf(layout, path)) || path.includes('.workspace.'));
  const catches = ({ file, project }: InventoryFile): boolean => {
    const [whole, inner] = [pathBelow(directory, file).toLowerCase(), pathBelow(project, file).toLowerCase()];
    const folder = pathBelow(directory, project);
    return others.some((other) => other.toLowerCase().includes(isWithin(folder, other) ? inner : whole));
  };
  return hasProjects && files.some(catches);
}
