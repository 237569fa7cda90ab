import type { Target } from '../../languages/contract/names.js';
import type { Link } from '../../../model/code.js';

export const UNKNOWN: Target = { kind: 'unknown' };
export const PRODUCTION: Target = { kind: 'production' };

export function external(path: string, links: Link[] = []): Target {
  return { kind: 'external', path, links };
}

/** Whether the target tells nothing of its members. */
export function isOpaque(target: Target | undefined): boolean {
  return !target || target.kind === 'unknown' || target.kind === 'production';
}
