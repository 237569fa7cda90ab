/** Which classes Surefire and Failsafe run. */
import type { Project } from '../../../model/project.js';
import type { Pom } from './pom.js';

const SUREFIRE_NAMES = /^Test|(?:Tests?|TestCase)$/;
const FAILSAFE_NAMES = /^IT|IT(?:Case)?$/;
/** A parent that is known to leave the names alone. */
const SPRING_BOOT = 'spring-boot-starter-parent';

/** Whether Failsafe runs the class of this simple name, and not Surefire. */
export function isFailsafe(plugins: readonly string[], name: string): boolean {
  return plugins.includes('maven-failsafe-plugin') && FAILSAFE_NAMES.test(name);
}

/**
 * `poms` are those of a module and of the folders above it. `classNames` holds a regular expression, and is missing
 * where they choose the classes themselves. `unreadParents` may do so too. `excludedClasses` holds `nested` unless
 * they replace that default.
 */
export function collectionSettings(poms: readonly Pom[]): Project['runnerSettings'] {
  if (poms.some(({ choosesTests }) => choosesTests)) return {};
  const known = new Set([SPRING_BOOT, ...poms.map(({ artifact }) => artifact)]);
  return {
    classNames: [`${SUREFIRE_NAMES.source}|${FAILSAFE_NAMES.source}`],
    excludedClasses: poms.some(({ hasExcludes }) => hasExcludes) ? [] : ['nested'],
    unreadParents: poms.flatMap(({ parent }) => (parent === undefined || known.has(parent) ? [] : [parent])),
  };
}
