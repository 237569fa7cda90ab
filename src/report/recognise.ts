/** Tells an earlier report from any other file, by how each format starts or ends. */

const ENDS = 2000;
const COUNT = String.raw`[\d,]+`;

const OWN_REPORTS = [
  /^\{\n {2}"schemaVersion": 1,\n {2}"(?:scope|tests|reports|rows|files|platforms|runs|config|rules|base|depth)":/,
  /^\{\n {2}"\$schema": "[^"]*sarif[^]{0,200}"name": "testworth"/,
  /^<!doctype html>[^]*<meta name="generator" content="testworth">/,
  /^schema_version: 1\nreviewed_files:/,
  /^## (?:Test audit\n\n\*\*Release: |Mock analysis\n\n\*\*|Test changes\n\n\*\*(?:Passed|Failed):)/,
  /^## What the tests notice\n\n\*\*(?:Passed|Failed|Incomplete):/,
  /^\{\n {2}"schemaVersion": "2",\n {2}"framework": \{\n {4}"name": "testworth"/,
  /^# Test run\n\n\*\*(?:Passed|Failed|Error|Interrupted|Dry run): /,
  /^# Smoke plan\n\n(?:[\d,]+ tests? in |No test files were found)/,
  /^(?:::(?:error|warning|notice) |testworth: )[^]*\(--fail-on \w+\)\.\n$/,
  // The terminal formats.
  /^Scope {7}\S|^T0: every pull request \(|^Read \d+ reports?\n {2}\S/,
  /(?:^|\n)Compared (?:the working tree|the index|[\da-f]{7}) with [^]*\(--fail-on \w+\)\.\n$/,
  /(?:^|\n)Tried breaks of (?:whole )?functions [^]*\(--fail-on \w+\)\.\n$/,
  /^(?:Wrote testworth\.config\.json: |Kept the config in )|^No tests found\.\n|\nNo tests found\.\nIf there are some, /,
  /^(?:hygiene\n {2}focused-test |[a-z-]+: .*\n(?: +\S.*\n)*? {2}Severity {2})/,
  new RegExp(
    String.raw`^(?:Sample 1 of \d|No test is DELETE_COVERED|${COUNT} browser tests? in |Verified ${COUNT} rows?\n)`,
  ),
  new RegExp(String.raw`(?:^|\n\n)${COUNT} (?:flaky )?tests? .*?in ${COUNT} (?:files?\.|runs?\.|result files?: .*)\n$`),
  /(?:^|\n)(?:(?:Passed|Failed|Error|Interrupted): .* in \d+ suites?.*|Dry run: .*, none started)\.\n$/,
];

/** testworth reads these as its input, so only another of their kind replaces one. */
const INPUTS: Record<string, RegExp> = {
  junit: /^(?:<\?xml[^>]*>)?\s*<testsuites?[\s>]/,
  ctrf: /^\{\s*"reportFormat":\s*"CTRF"/,
  'run json': /^\{\n {2}"schemaVersion": 1,\n {2}"status":/,
};

/** Whether a command's report in this format may take the place of a file with this text. */
export function isEarlierReport(text: string, command: string, format: string): boolean {
  const ends = (text.length > 2 * ENDS ? text.slice(0, ENDS) + text.slice(-ENDS) : text).replaceAll('\r\n', '\n');
  return (
    OWN_REPORTS.some((pattern) => pattern.test(ends)) ||
    [format, `${command} ${format}`].some((kind) => INPUTS[kind]?.test(ends))
  );
}
