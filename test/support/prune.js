import { prune } from '../../dist/index.js';
import { writeProject } from './project.js';

export const WITH_CYPRESS = { 'package.json': { devDependencies: { cypress: '*' } } };

/** Prunes a folder of a new project, and returns the report with the project's root. */
export async function pruneProject(description, path, options = {}) {
  const root = writeProject(description);
  return { root, ...(await prune({ root, cwd: root, path, ...options })) };
}
