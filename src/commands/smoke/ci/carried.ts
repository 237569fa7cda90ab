/** What all platforms say of the steps that they carry over, and of those that they do not. */
import { recordOf } from '../../../toolchains/manifests.js';
import type { NotCarried } from '../platforms/support.js';

type Keys = Record<string, unknown>;

/** Only GitHub's jobs are read as steps. */
export const OTHER_SERVICE = 'the set-up';

export const actionOf = (uses: unknown): string => String(uses ?? '').replace(/@.*/, '');

export function stepNamed({ name, run, uses }: Keys): string {
  return `the step "${
    String(name ?? run ?? actionOf(uses))
      .trim()
      .split('\n')[0]
  }"`;
}

/** A checkout of the repository itself, into the job's folder. */
export function isCheckout({ uses, with: inputs }: Keys): boolean {
  const { repository, path } = recordOf(inputs);
  return /checkout/.test(actionOf(uses)) && !repository && !path;
}

export function notCarriedText({ what }: NotCarried): string {
  return `${what} before today's tests is not carried over`;
}
