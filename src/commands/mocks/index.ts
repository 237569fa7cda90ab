import type { ReadFile, Workspace } from '../../analysis/workspace/index.js';
import { findGroup, type FindingOptions } from '../../findings/index.js';
import { isAsSureAs } from '../../model/findings.js';
import { type MockFile, type MockFinding, type MockReport, mostUrgentFirst } from '../../model/mock-report.js';
import type { Layer } from '../../model/project.js';
import { judgeFile, linesIn, score } from './effectiveness.js';
import { type LineMask, verificationLines } from './verification.js';

export type MocksOptions = FindingOptions;

const LAYERS: Layer[] = ['unit', 'integration', 'e2e'];

/** The mask is in digits, which the cache can keep. */
function see({ file, lines }: ReadFile, { layout }: Workspace): { digits: string; layers: Layer[] } | undefined {
  // A file that was only searched as text has no known doubles, and must not pass for sound.
  if (file.language === 'other') return undefined;
  const layers = LAYERS.filter((layer) => file.tests.some((test) => test.declaredLayer === layer));
  return { digits: verificationLines(file, lines, layout.roleOf(file.path)).join(''), layers };
}

/** Finds how much of a suite tests only its own doubles. It runs nothing of the project's. */
export async function mocks(options: MocksOptions = {}): Promise<MockReport> {
  const parsed = new Map<string, { mask: LineMask; layers: Layer[]; sure: MockFinding[] }>();
  const { report, observed } = await findGroup('mocks', options, { purpose: 'mocks', see });
  for (const [path, seen] of observed) {
    if (seen) parsed.set(path, { mask: Uint8Array.from(seen.digits, Number), layers: seen.layers, sure: [] });
  }

  const findings = report.findings.flatMap(({ mock, ...finding }): MockFinding[] => {
    const mask = parsed.get(finding.file)?.mask;
    return mock ? [{ ...finding, mock, affectedLines: mask ? linesIn(mask, mock.scopes) : 0 }] : [];
  });
  const priorities = { P0: 0, P1: 0, P2: 0 };
  // A baseline changes the gate alone, and no measure.
  for (const finding of findings.filter(({ confidence }) => isAsSureAs(confidence, report.gate.minConfidence))) {
    priorities[finding.mock.priority] += 1;
    parsed.get(finding.file)?.sure.push(finding);
  }

  const files = [...parsed].map(([file, { mask, layers, sure }]) => ({ file, ...judgeFile(mask, sure), layers }));
  const total = (key: 'verificationLines' | 'affectedLines'): number => files.reduce((sum, file) => sum + file[key], 0);
  const rewrite = files.filter(({ rewriteRequired }) => rewriteRequired).toSorted(mostUrgentFirst);
  return {
    ...report,
    findings,
    ...score(total('verificationLines'), total('affectedLines')),
    priorities,
    rewriteRequired: rewrite.length > 0,
    rewrite: rewrite.map(({ file }) => file),
    advice: files.filter(({ layers }) => layers.length > 1).map(adviceToSplit),
    files,
  };
}

function adviceToSplit({ file, layers }: MockFile): MockReport['advice'][number] {
  const mixed = `${layers.slice(0, -1).join(', ')} and ${layers.at(-1)}`;
  return { file, message: `It mixes ${mixed} tests. Split it into one file for each layer.` };
}
