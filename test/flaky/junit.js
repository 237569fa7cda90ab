const CHILDREN = { passed: '', failed: '<failure message="no"/>', skipped: '<skipped/>' };

/** A pytest report. Each case is `[module, name, outcome, seconds]`. */
export function junit(cases) {
  const rows = cases.map(
    ([module, name, outcome = 'passed', time = 0]) =>
      `<testcase classname="${module}" name="${name}" time="${time}">${CHILDREN[outcome]}</testcase>`,
  );
  return `<testsuites><testsuite name="pytest">${rows.join('')}</testsuite></testsuites>`;
}
