import type { Problem, Rule } from '../rule.js';
import { nameSpan, quoted } from '../subjects.js';

export const shadowedTest: Rule = {
  id: 'shadowed-test',
  aliases: [],
  group: 'cannot-fail',
  severity: 'high',
  severityNote: null,
  effort: 'S',
  summary: 'A test is lost because a later one has the same name.',
  why: 'The later definition replaces the earlier one, which then never runs, and no runner says so.',
  firesOn: 'A test or a test class that is defined again in the same scope. The finding is on the lost one.',
  quietOn: 'Definitions in branches that exclude each other, and runners that run both.',
  fix: 'Rename it, or delete it if it is a copy.',
  example: {
    language: 'python',
    bad: 'def test_sides():\n    assert sides("d6") == 6\n\ndef test_sides():\n    assert sides("d8") == 8\n',
    good: 'def test_cube():\n    assert sides("d6") == 6\n\ndef test_octahedron():\n    assert sides("d8") == 8\n',
  },
  appliesTo: ({ shadows }) => shadows,
  *checkFile(file, { lines }): Iterable<Problem> {
    for (const lost of file.shadowed) {
      const { name, what, replacementStart } = lost;
      yield {
        at: nameSpan(lost, lines),
        about: { name, identity: `${file.path}::${name}` },
        message: `${what} ${quoted(name)} never runs: the one on line ${lines.lineAt(replacementStart)} replaces it`,
      };
    }
  },
};
