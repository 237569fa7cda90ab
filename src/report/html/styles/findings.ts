export const FINDING_STYLES = `
#filters { display: grid; gap: .75rem; padding: 1.25rem 1.5rem .25rem; }
.fields, .choices, .choices div { display: flex; flex-wrap: wrap; gap: .5rem; }
.choices { justify-content: space-between; }
.choices div { column-gap: 1.25rem; }
.choices label { display: flex; gap: .45rem; align-items: center; min-height: 1.5rem; font-size: var(--small); }
#text { flex: 1 1 16rem; min-width: 0; }
#text::placeholder { color: var(--soft); }
#text, select, button {
  height: 2.25rem; padding: 0 .75rem; border: 1px solid var(--edge); border-radius: 6px;
  background: var(--card); color: inherit; font: inherit; font-size: .875rem;
}
button:hover, .finding > summary:hover { background: var(--sunken); }
[type=checkbox] { width: 1rem; height: 1rem; margin: 0; accent-color: var(--accent); }
#status { padding: .625rem 1.5rem; color: var(--soft); font-size: var(--small); }
#more { display: block; margin: 1rem auto; }
#findings { min-height: 80vh; }

.finding { border-top: 1px solid var(--line); }
.finding > summary { display: grid; grid-template-columns: 5.25rem minmax(0, 1fr) 1rem; gap: 0 1rem; align-items: baseline; padding: .7rem 1.5rem; outline-offset: -2px; }
.finding > summary::-webkit-details-marker { display: none; }
.finding > summary::after {
  content: ""; grid-area: 1 / 3; width: .45rem; height: .45rem;
  border: solid var(--soft); border-width: 0 2px 2px 0; transform: rotate(-45deg);
}
.finding[open] > summary::after { transform: rotate(45deg); }
.finding .badge { text-transform: capitalize; }
.finding .place { grid-column: 2; }
.message { font-weight: 500; }
.tag { margin-left: .5rem; padding: 0 .5rem; border: 1px solid var(--edge); border-radius: 1rem; color: var(--soft); font-size: .75rem; white-space: nowrap; }
.body { display: grid; gap: .75rem; padding: .15rem 1.5rem 1.25rem 7.75rem; }
.body dl { display: grid; grid-template-columns: 7rem minmax(0, 48rem); gap: .35rem 1rem; font-size: .875rem; }
.body > p { margin-bottom: -.5rem; font-size: .875rem; }
.body dt, .body > p { color: var(--soft); }
pre { padding: .5rem 0; border-radius: 6px; background: var(--sunken); font: var(--small)/1.6 var(--mono); white-space: pre-wrap; tab-size: 4; }
.line { display: flex; padding-right: .75rem; border-left: 3px solid transparent; }
.line::before { content: attr(data-line); flex: 0 0 3.25rem; margin-right: 1rem; color: var(--soft); text-align: right; }
.marked { border-left-color: var(--accent); }
.sign { flex: 0 0 1.25rem; }
.removed { border-left-color: var(--red); background: color-mix(in srgb, var(--red) 11%, transparent); }
.added { border-left-color: var(--green); background: color-mix(in srgb, var(--green) 13%, transparent); }
.cut { color: var(--soft); }
mark { border-radius: 2px; background: var(--mark); color: inherit; }

@media screen and (max-width: 48rem) {
  #filters, #status, .finding > summary, .body { padding-inline: 1rem; }
  .finding > summary > span, .finding .place { grid-column: 1 / 3; }
  .body dl { display: block; }
  .body dd + dt { margin-top: .5rem; }
  .line::before { flex-basis: 2.5rem; margin-right: .5rem; }
}
@media print {
  #filters, #more, .finding > summary::after { display: none; }
  #findings { min-height: 0; }
}
`;
