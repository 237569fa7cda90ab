/** Reads Cypress and Playwright tests. */
import type { Workspace } from '../../workspace/index.js';
import type { Citation, Stack } from '../reading.js';

export async function openWeb(_workspace: Workspace, folder: string): Promise<Stack> {
  throw new Error(`Cypress and Playwright tests cannot be pruned yet: ${folder}`);
}

export async function componentTestsShowing(
  _workspace: Workspace,
): Promise<(text: string, positive: boolean) => Citation[]> {
  return () => [];
}
