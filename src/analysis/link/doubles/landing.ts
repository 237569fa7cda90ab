/** Whether a call on a double is sure to land in it. An extension is real code, whatever its receiver is. */
import { entry } from '../../../model/traverse.js';
import { isExtension } from '../behaviour/namesakes.js';
import { routinesIn } from '../names/routines.js';
import { typeNamed } from '../names/types.js';
import { UNWRAPS } from './flow.js';
import type { LiveDouble } from './live.js';
import type { Step } from './steps.js';
import type { Timeline } from './timeline.js';

/** `guessed`: a name in the call is neither stubbed nor declared by the double's type. */
export type Landing = 'sure' | 'guessed' | 'real';

export function landingOf(timeline: Timeline, { key, creation, step }: LiveDouble, action: Step): Landing {
  const { names, sources } = timeline.linker;
  const { file } = action.scope;
  const { closedTypes, implicitSelf } = sources.frontEnd(file).naming;
  if (closedTypes) return 'sure';
  const unstubbed = timeline
    .keyAt(action)
    .slice(key.length)
    .filter((name) => !UNWRAPS.test(name));
  const [first] = unstubbed;
  if (!first) return 'sure';
  // `double(total: 3)` is stubbed as it is made.
  const given = step.code.kind === 'chain' ? step.code.links.flatMap(({ args }) => args ?? []) : [];
  const type =
    typeof creation?.handWritten === 'object'
      ? ({ kind: 'type', scope: creation.handWritten } as const)
      : creation?.type
        ? typeNamed(names.thorough, creation.type, step.scope)
        : undefined;
  const member = type?.kind === 'type' ? names.thorough.member(type, first, true) : undefined;
  const isDeclared = entry(given, first) || (member?.kind === 'routine' && !member.scopes.some(isExtension));
  const unresolved = unstubbed.slice(isDeclared || creation?.handWritten ? 1 : 0);
  const isAnExtension = (name: string): boolean =>
    sources.filesDeclaring(name, file).some((path) => {
      const home = sources.mayExtend(path, name) ? sources.file(path) : undefined;
      return home && routinesIn(home).get(name)?.some(isExtension);
    });
  if (implicitSelf && unresolved.some(isAnExtension)) return 'real';
  return unresolved.length > 0 ? 'guessed' : 'sure';
}
