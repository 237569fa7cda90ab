/** The tests of the script components that draw a text. */
import type { Citation, Support } from '../../reading.js';
import type { Outcome } from '../story/story.js';

export type ComponentTests = (text: string, positive: boolean) => Citation[];

/** A single word is in too many components to mean this one. */
export function ofComponents({ kind, value, positive }: Outcome, showing: ComponentTests): Support[] {
  const isPhrase = kind === 'text' && value && !value.symbolic.includes('‹') && /\S\s+\S/.test(value.literal);
  const shortfall = 'renders the component with props of its own';
  return (isPhrase ? showing(value.literal, positive) : []).map((test) => ({
    test,
    strength: 'weak',
    shortfall,
    doubts: [],
    distance: 1,
  }));
}
