/** The text of tests: `head(title)`, the indented body, then `end`. */
export function spell(tests, indent, head, end) {
  const linesOf = ({ title, body }) => [...head(title), ...body.map((line) => `  ${line}`), ...(end ? [end] : [])];
  return tests
    .map((test) =>
      linesOf(test)
        .map((line) => `${indent}${line}\n`)
        .join(''),
    )
    .join('\n');
}
