import type { Finding } from '../../model/findings.js';
import type { Rule } from '../rule.js';
import { focusedTest } from './focused-test.js';

export const multipleFocusedFiles: Rule = {
  id: 'multiple-focused-files',
  aliases: ['audit/T8'],
  group: 'hygiene',
  severity: 'critical',
  severityNote: null,
  effort: 'S',
  summary: 'Focus markers are left in more than one file.',
  why: 'Markers in several files were committed more than once, so nothing stops them, and it is hard to say what still runs.',
  firesOn: 'Focus in two or more files. It is one finding, on the first marker in path order, and lists the files.',
  quietOn: 'Focus in a single file, which `focused-test` reports.',
  fix: 'Remove every marker, and make CI refuse new ones.',
  example: focusedTest.example,
  appliesTo: focusedTest.appliesTo,
  checkSuite(findings): Finding[] {
    const markers = findings.filter((finding) => finding.rule === focusedTest.id && finding.confidence !== 'low');
    const files = [...new Set(markers.map((finding) => finding.file))];
    if (!markers[0] || files.length < 2) return [];
    const message = `${files.length} files hold a focus marker: ${files.join(', ')}`;
    return [{ ...markers[0], rule: this.id, severity: this.severity, message, fix: this.fix }];
  },
};
