import type { CoverageReport } from '../model/coverage.js';
import type { DiffReport } from '../model/diff.js';
import type { RuleInfo } from '../model/findings.js';
import type { InitReport } from '../model/init.js';
import type { MockReport } from '../model/mock-report.js';
import type { ProofReport } from '../model/proof.js';
import type { PruneReport } from '../model/prune.js';
import type { AuditReport, FlakyReport, TestList } from '../model/reports.js';
import type { ResultsReport } from '../model/results-report.js';
import type { RunReport } from '../model/run-report.js';
import type { SmokeReport } from '../model/smoke.js';
import type { Renderer } from './view.js';

/** The views of one command's result, by `--format` name. Each is loaded when it is chosen. */
export type Formats<Data> = Record<string, () => Promise<Renderer<Data>>>;

async function json(): Promise<Renderer<unknown>> {
  return (data) => `${JSON.stringify(data, null, 2)}\n`;
}

export const AUDIT_FORMATS: Formats<AuditReport> = {
  terminal: async () => (await import('./terminal/audit.js')).renderAudit,
  json,
  markdown: async () => (await import('./markdown/audit.js')).renderMarkdown,
  sarif: async () => (await import('./sarif.js')).renderSarif,
  github: async () => (await import('./github.js')).renderGithub,
  html: async () => (await import('./html/audit.js')).renderHtml,
};

export const MOCKS_FORMATS: Formats<MockReport> = {
  terminal: async () => (await import('./terminal/mocks.js')).renderMocks,
  json,
  markdown: async () => (await import('./markdown/mocks.js')).renderMocksMarkdown,
  html: async () => (await import('./html/mocks.js')).renderMocksHtml,
  yaml: async () => (await import('./yaml.js')).renderYaml,
};

export const COVERAGE_FORMATS: Formats<CoverageReport> = {
  terminal: async () => (await import('./terminal/coverage.js')).renderCoverage,
  json,
};

export const PRUNE_FORMATS: Formats<PruneReport> = {
  terminal: async () => (await import('./prune/terminal.js')).renderPrune,
  json,
};

export const SMOKE_FORMATS: Formats<SmokeReport> = {
  terminal: async () => (await import('./terminal/smoke.js')).renderSmoke,
  json,
  markdown: async () => (await import('./smoke/index.js')).renderSmokeMarkdown,
};

export const RUN_FORMATS: Formats<RunReport> = {
  terminal: async () => (await import('./run/terminal.js')).renderRun,
  json,
  junit: async () => (await import('./run/junit.js')).renderJunit,
  ctrf: async () => (await import('./run/ctrf.js')).renderCtrf,
  markdown: async () => (await import('./run/markdown.js')).renderRunMarkdown,
};

export const RESULTS_FORMATS: Formats<ResultsReport> = {
  terminal: async () => (await import('./terminal/results.js')).renderResults,
  json,
};

export const FLAKY_FORMATS: Formats<FlakyReport> = {
  terminal: async () => (await import('./terminal/flaky.js')).renderFlaky,
  json,
};

export const INIT_FORMATS: Formats<InitReport> = {
  terminal: async () => (await import('./terminal/init.js')).renderInit,
  json,
};

export const DIFF_FORMATS: Formats<DiffReport> = {
  terminal: async () => (await import('./terminal/diff.js')).renderDiff,
  json,
  markdown: async () => (await import('./markdown/diff.js')).renderDiffMarkdown,
  sarif: async () => (await import('./sarif.js')).renderDiffSarif,
  github: async () => (await import('./github.js')).renderDiffGithub,
  html: async () => (await import('./html/diff.js')).renderDiffHtml,
};

export const PROVE_FORMATS: Formats<ProofReport> = {
  terminal: async () => (await import('./terminal/proof.js')).renderProof,
  json,
  markdown: async () => (await import('./markdown/proof.js')).renderProofMarkdown,
  sarif: async () => (await import('./sarif.js')).renderProofSarif,
  github: async () => (await import('./github.js')).renderProofGithub,
  html: async () => (await import('./html/proof.js')).renderProofHtml,
  'mutation-report': async () => (await import('./mutation-report.js')).renderMutationReport,
};

export const LIST_FORMATS: Formats<TestList> = {
  terminal: async () => (await import('./terminal/list.js')).renderList,
  json,
};

export const RULES_FORMATS: Formats<{ rules: RuleInfo[] }> = {
  terminal: async () => (await import('./terminal/rules.js')).renderRules,
  json,
};
