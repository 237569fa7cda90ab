/** The tests that a change may fail. */
import type { Step } from './selection.js';

export const byChange: Step = (choices, { selection }) => {
  for (const { task } of choices)
    selection.widened.push({ suiteName: task.name, file: null, reason: 'Its reach is unknown.' });
  return choices;
};
