import type { ProofProgress } from './proof.js';

function roughly(seconds: number): string {
  return seconds < 90 ? `${Math.max(1, Math.round(seconds))} s` : `${Math.round(seconds / 60)} min`;
}

/** The same words for a terminal, a CI log and an agent. Without `progress`, no suite has started yet. */
export function progressText(progress: ProofProgress | undefined, elapsed: number): string {
  const since = `${roughly(elapsed)} so far`;
  if (!progress) return `Preparing a copy of the project (${since})`;
  const { suiteName, stage, done, total, secondsLeft } = progress;
  const work = {
    recording: 'Running the tests unbroken',
    breaking: `Tried ${done} of ${total} breaks`,
    confirming: 'Confirming the survivors',
  }[stage];
  return `${work} (${since}${secondsLeft === null ? '' : `, about ${roughly(secondsLeft)} left`}): ${suiteName}`;
}
