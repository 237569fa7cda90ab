import type { Problem, Rule } from '../rule.js';
import { nameSpan, quoted, subjectOf } from '../subjects.js';

const NEEDS_A_PERSON =
  /\b(?:(?:needs?|requires?|for) manual (?:verification|testing|check|review)|manual verification (?:is )?(?:required|needed)|verify (?:this )?manually|(?:must|to|should) be (?:verified|checked) manually)\b/i;

const MISSED = {
  absent: 'it is absent from the results of a full run',
  skipped: 'the results show it as skipped, though nothing in its source skips it',
};

export const neverRun: Rule = {
  id: 'never-run',
  aliases: ['mock/T4'],
  group: 'mocks',
  severity: 'medium',
  severityNote: null,
  effort: 'S',
  priority: 'P2',
  summary: 'A test is written, and its runner never runs it.',
  why: 'It looks like protection in the source, and no report says that it is missing.',
  firesOn:
    "A test that its runner will not collect: a missing annotation, a wrong name, visibility, signature or return type, a pytest class with `__init__`, a static nested class under Surefire, a file outside the runner's patterns or excluded by its config (one finding for the file). Also a test that is marked as needing manual verification and, with `--results`, one that is absent from a full run, or skipped there though nothing in its source skips it.",
  quietOn:
    'Helpers that another test calls, base classes and shared examples whose tests run through others. Tests whose compiled form the runner loads. Tests that a partial run left out.',
  fix: 'Make the runner collect it, or delete it.',
  example: {
    language: 'python',
    bad: 'def test_base_rate():\n    assert rate(0) == 20\n\nclass TestOvertime:\n    def __init__(self):\n        self.hours = 50\n\n    def test_long_week(self):\n        assert wage(self.hours) == 1000\n',
    good: 'class TestOvertime:\n    hours = 50\n\n    def test_long_week(self):\n        assert wage(self.hours) == 1000\n',
  },
  *checkFile(file, { lines }): Iterable<Problem> {
    const ofFile = file.uncollected.filter(({ withItsFile }) => withItsFile);
    for (const lost of file.uncollected) {
      if (lost.withItsFile && lost !== ofFile[0]) continue;
      const scopes = lost.withItsFile ? ofFile : [lost];
      const others =
        scopes.length > 1
          ? `, and nor ${scopes.length > 2 ? `do the ${scopes.length - 1} others` : 'does the other one'} here`
          : '';
      const { name, why, fix, unsure } = lost;
      yield {
        at: nameSpan(lost, lines),
        about: { name, identity: `${file.path}::${name}` },
        confidence: unsure ? 'low' : 'high',
        message: `test ${quoted(name)} never runs${others}: ${why}`,
        extent: scopes.length > 1 ? scopes.length : undefined,
        fix,
        mock: {
          pattern: 'the runner does not collect it',
          scopes,
          chain: { claim: name, action: null, intercept: why, sees: 'nothing: no check runs' },
        },
      };
    }
    for (const test of file.tests) {
      if (!test.missed) continue;
      const { how, doubt } = test.missed;
      yield {
        at: nameSpan(test, lines),
        about: subjectOf(test),
        confidence: doubt ? 'low' : 'medium',
        message: `test ${quoted(test.name)} did not run: ${MISSED[how]}${doubt ? `; but ${doubt}` : ''}`,
        fix: 'Find the filter, config or hook that leaves it out. If the test is newer than the results, run again.',
        mock: {
          pattern: 'the run left it out',
          scopes: [test],
          chain: { claim: test.name, action: null, intercept: MISSED[how], sees: 'nothing: no check runs' },
        },
      };
    }
    if (!/manual/i.test(lines.text) && !file.tests.some(({ name }) => /manual/i.test(name))) return;
    const notes = file.comments.filter(({ start, end }) => NEEDS_A_PERSON.test(lines.text.slice(start, end)));
    for (const test of file.tests) {
      const firstLine = lines.lineAt(test.start);
      const isNoted = notes.some(({ start, end }) => start < test.end && lines.lineAt(end) >= firstLine - 1);
      if (!test.behaviour || !(isNoted || NEEDS_A_PERSON.test(test.name.replaceAll('_', ' ')))) continue;
      const why = 'it is marked as needing manual verification';
      yield {
        at: nameSpan(test, lines),
        about: subjectOf(test),
        confidence: 'medium',
        message: `test ${quoted(test.name)} proves nothing by itself: ${why}`,
        fix: 'Assert on what a person would look at, or move it to a manual checklist.',
        mock: {
          pattern: 'it needs a person',
          scopes: [test],
          chain: { claim: test.name, action: null, intercept: why, sees: 'not what the test is about' },
        },
      };
    }
  },
};
