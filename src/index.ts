export { audit, type AuditOptions } from './audit/index.js';
export { rules, type RuleList } from './catalog/index.js';
export { coverage, type CoverageOptions } from './coverage/index.js';
export { list } from './list/index.js';
export type { CoverageReport } from './model/coverage.js';
export { InputError } from './model/errors.js';
export type { Confidence, Finding, RuleInfo, Severity } from './model/findings.js';
export type { AuditReport, ListedTest, TestList } from './model/reports.js';
export type { ScopeOptions } from './workspace/options.js';
