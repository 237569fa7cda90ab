/** How far a file's name says that it is about something. */
import { nameOf } from '../../../../model/paths.js';
import { wordsOf } from '../../../../model/words.js';

const EMPTY =
  /^(?:test|spec|e2e|src|app|index|page|the|and|can|should|with|for|from|not|when|jsx|tsx|vue|component|api)$/;

function stemsOf(text: string): Set<string> {
  const words = wordsOf(text).split(' ');
  return new Set(
    words
      .map((word) => word.replace(/ies$/, 'y').replace(/s$/, ''))
      .filter((word) => word.length > 2 && !EMPTY.test(word)),
  );
}

/** The words that a path shares with the topic. Those of the file's own name count most, and the more the shorter it is. */
export function kinship(path: string, topic: readonly string[]): number {
  const [wanted, name] = [stemsOf(topic.join(' ')), stemsOf(nameOf(path))];
  const shared = [...stemsOf(path)].filter((word) => wanted.has(word));
  return shared.length + shared.filter((word) => name.has(word)).length / Math.max(name.size, 1);
}

/** The first with the highest score above zero. */
export function bestOf(paths: Iterable<string>, score: (path: string) => number): string | undefined {
  const scored = [...paths].map((path) => ({ path, score: score(path) })).filter((one) => one.score > 0);
  return scored.toSorted((a, b) => b.score - a.score)[0]?.path;
}
