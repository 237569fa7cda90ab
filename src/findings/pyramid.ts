import type { Workspace } from '../analysis/workspace/index.js';
import type { Pyramid } from '../model/assessment.js';
import type { FixableFinding } from '../model/findings.js';
import { groupBy } from '../model/group.js';
import type { AuditSummary } from '../model/reports.js';
import { FEWEST_FILES, pyramidOf, pyramidShape } from '../rules/suite/pyramid-shape.js';
import { findingAbout } from './findings.js';

/** The pyramid of the files in scope. Only that of a whole project is judged: a folder of unit tests is narrow by design. */
export function judgePyramid(
  summary: Pick<AuditSummary, 'files' | 'layers'>,
  isWhole: boolean,
  workspace: Workspace,
): { pyramid: Pyramid | null; findings: FixableFinding[]; judged: boolean } {
  if (summary.files === 0) return { pyramid: null, findings: [], judged: false };
  const { pyramid, shape, holdsByTests } = pyramidOf(summary);
  const { unit, integration, e2e } = summary.layers;
  const message = `the pyramid is ${shape.verdict}: ${unit.files} unit, ${integration.files} integration and ${e2e.files} e2e files`;
  const { severity, fix, verdict } = shape;
  if (!isWhole || !severity) return { pyramid, findings: [], judged: isWhole };
  let excuse: string | undefined;
  if (summary.files < FEWEST_FILES) excuse = `the target does not apply to under ${FEWEST_FILES} files`;
  else if (isLibrary(workspace)) excuse = 'the target does not apply to a library';
  else if (severity !== 'info' && !holdsByTests) excuse = 'the counts of tests do not bear that out';
  else if (verdict === 'middle-heavy' && unit.files >= FEWEST_FILES && unit.files * 4 >= summary.files)
    excuse = 'the unit layer is broad too';
  else if (verdict === 'narrow' && !declaresALayer(workspace))
    excuse = 'no path declares a layer, so some of these may cross real boundaries';
  const said = excuse
    ? { message: `${message}, but ${excuse}`, severity: 'info' as const, fix: 'Nothing needs to change.' }
    : { message, severity, fix };
  return {
    pyramid: excuse ? { ...pyramid, meaning: `${pyramid.meaning} But ${excuse}.` } : pyramid,
    findings: [findingAbout(pyramidShape, '.', verdict, said)],
    judged: true,
  };
}

function testFilesOf({ layout, inScope }: Workspace): string[] {
  return layout.files.filter((path) => layout.roleOf(path) === 'test' && inScope(path));
}

function declaresALayer(workspace: Workspace): boolean {
  const { layout } = workspace;
  return testFilesOf(workspace).some((path) => layout.configuredLayerOf(path) ?? layout.declaredLayerOf(path));
}

/** Whether most of the test files belong to libraries. */
function isLibrary(workspace: Workspace): boolean {
  const tests = testFilesOf(workspace);
  const ofLibraries = [...groupBy(tests, workspace.layout.projectOf)].flatMap(([project, own]) =>
    project?.isLibrary() ? own : [],
  );
  return ofLibraries.length * 2 > tests.length;
}
