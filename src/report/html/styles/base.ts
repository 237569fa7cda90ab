/** Colours, type, the page's frame, and the parts that every section uses. Print always takes the light colours. */
export const BASE_STYLES = `
:root {
  color-scheme: light;
  --page: #f6f7f9; --card: #fff; --sunken: #f1f3f6; --line: #dfe3e9; --edge: #7d8796;
  --ink: #171c26; --soft: #535d6d; --accent: #2f54c9; --mark: #ffe9a8;
  --red: #b8202e; --orange: #a94706; --amber: #805c00; --green: #16703f;
  --zero: #ef9a9a; --thin: #f8c9a6; --part: #f6e8b1; --full: #bfe3d0; --hatch: #0000001f;
  --small: .8125rem; --mono: ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace;
  --gutter: max(1rem, (100% - 70rem) / 2);
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    color-scheme: dark;
    --page: #0e1117; --card: #171b23; --sunken: #202631; --line: #2c3340; --edge: #738095;
    --ink: #e9ecf2; --soft: #a2acbc; --accent: #93adff; --mark: #594711;
    --red: #ff8f93; --orange: #ffab6b; --amber: #e5c35c; --green: #6fd39d;
    --zero: #8c2a33; --thin: #7a4318; --part: #554c1e; --full: #1d4a39; --hatch: #ffffff24;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
html { scroll-padding-top: 4.5rem; }
body {
  margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: .9375rem/1.5 Inter, system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
}
h1, h2, h3, p, ul, ol, dl, dd, figure, pre { margin: 0; padding: 0; }
ul, ol { list-style: none; }
h1 { font-size: 1.75rem; line-height: 1.2; letter-spacing: -.02em; }
h2 { font-size: 1.25rem; letter-spacing: -.01em; }
h3 { font-size: 1em; }
h1, h2, h3, b { font-weight: 600; }
a { color: var(--accent); text-underline-offset: .2em; }
code { font: .9em var(--mono); }
:is(p, h3, dd, .message) > code { padding: .1em .3em; border-radius: 4px; background: var(--sunken); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
summary, button, label { cursor: pointer; }

.bar {
  position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .25rem 2rem; align-items: baseline;
  justify-content: space-between; padding: .75rem var(--gutter); background: var(--card); border-bottom: 1px solid var(--line);
}
.bar p { color: var(--soft); }
.bar b { margin-right: .5rem; color: var(--ink); font-size: 1.0625rem; letter-spacing: -.02em; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; font-size: .875rem; }
nav a { color: var(--soft); text-decoration: none; }
nav a:hover { color: var(--ink); text-decoration: underline; }
main { padding: 2rem var(--gutter) 4rem; }
section { margin-top: 2.25rem; }
section > header { display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: baseline; margin-bottom: .75rem; }
section > header p, .empty { color: var(--soft); }
.card, .readiness { background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
.empty { padding: 2rem; text-align: center; }
.place { color: var(--soft); font: var(--small)/1.6 var(--mono); }

.critical, .bad { --tone: var(--red); --shape: polygon(20% 0, 50% 30%, 80% 0, 100% 20%, 70% 50%, 100% 80%, 80% 100%, 50% 70%, 20% 100%, 0 80%, 30% 50%, 0 20%); }
.high { --tone: var(--orange); --shape: polygon(50% 3%, 100% 95%, 0 95%); }
.medium, .fair { --tone: var(--amber); --shape: polygon(50% 0, 100% 50%, 50% 100%, 0 50%); }
.low { --tone: var(--accent); --shape: circle(42%); }
.info { --tone: var(--soft); --shape: inset(14%); }
.none { --tone: var(--soft); --shape: inset(40% 5%); }
.good { --tone: var(--green); --shape: polygon(0 55%, 16% 39%, 37% 60%, 84% 8%, 100% 24%, 37% 92%); }
.badge { color: var(--tone); font-size: var(--small); font-weight: 600; white-space: nowrap; }
.badge::before, h1::before {
  content: ""; display: inline-block; width: .75em; height: .75em; margin-right: .45em;
  background: var(--tone); clip-path: var(--shape); forced-color-adjust: none;
}

table { width: 100%; border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums; }
caption { padding-bottom: .25rem; font-weight: 600; text-align: left; }
th, td { padding: .35rem 0 .35rem .75rem; font-weight: 400; text-align: right; white-space: nowrap; }
th:first-child { padding-left: 0; text-align: left; white-space: normal; }
thead th { color: var(--soft); font-size: var(--small); }
tbody tr { border-top: 1px solid var(--line); }
.fold > summary { width: fit-content; color: var(--accent); font-size: .875rem; }
.fold li { display: flex; flex-wrap: wrap; gap: 0 2rem; justify-content: space-between; padding: .35rem 0; border-top: 1px solid var(--line); }
.fold > :not(summary) { margin-top: .5rem; font-size: .875rem; }

@media screen and (max-width: 48rem) {
  .bar { position: static; }
  html { scroll-padding-top: 1rem; }
  main { padding-top: 1rem; }
  h1 { font-size: 1.375rem; }
}
@media print {
  html { font-size: 12px; print-color-adjust: exact; }
  body { background: none; }
  .bar { position: static; }
  nav { display: none; }
  section > header { break-after: avoid; }
  li, tr, figure, .finding, .pyramid { break-inside: avoid; }
}
`;
