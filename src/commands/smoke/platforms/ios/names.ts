import { nameOf } from '../../../../model/paths.js';
import type { Invocation } from '../../../../toolchains/swift/invocations.js';

/** The name of a generated plan's one configuration. */
export const GENERATED_CONFIGURATION = 'testworth smoke';

/** The stem of each invocation's plan files: `Smoke`, and more where there are several. */
export function planStems(invocations: readonly Invocation[]): string[] {
  if (invocations.length === 1) return ['Smoke'];
  const stems = invocations.map(({ container, scheme }) => {
    const name = scheme ?? nameOf(container).replace(/\.xc\w+$/, '');
    return `Smoke-${name.match(/[\p{L}\p{N}]+/gu)?.join('-') ?? 'Package'}`;
  });
  return stems.map((stem, index) => (stems.indexOf(stem) === index ? stem : `${stem}-${index + 1}`));
}
