import type { Language } from '../../languages/contract/language.js';
import type { Abilities } from '../../../model/tests.js';

const known = new WeakMap<Language, Map<string, Abilities>>();

/** What a framework can do, as its language's tables show. */
export function abilitiesOf(language: Language, id: string): Abilities {
  let byId = known.get(language);
  if (!byId) known.set(language, (byId = new Map()));
  let abilities = byId.get(id);
  if (!abilities) byId.set(id, (abilities = findAbilities(language, id)));
  return abilities;
}

function findAbilities({ frameworks, conventions, vocabulary }: Language, id: string): Abilities {
  const { focus, focusNeeds, lacks = [] } = frameworks.find((framework) => framework.id === id) ?? {};
  const runsLater = vocabulary.terms.some((term) => term.is === 'runs' && term.how === 'later');
  return {
    focus,
    focusNeeds,
    shadows: conventions.replacedByName !== undefined && !lacks.includes('shadows'),
    catches: vocabulary.caughtBy !== null && !lacks.includes('catches'),
    floats: (vocabulary.mustAwait || runsLater) && !lacks.includes('floats'),
  };
}
