export const SECTION_STYLES = `
.readiness {
  display: flex; flex-wrap: wrap; gap: 1.25rem 2rem; justify-content: space-between;
  padding: 1.5rem 1.5rem 1rem;
  border-color: color-mix(in srgb, var(--tone) 45%, var(--card)); background: color-mix(in srgb, var(--tone) 4%, var(--card));
}
.verdict { flex: 1 1 24rem; }
.verdict h1 + p { margin-top: .35rem; color: var(--soft); }
.eyebrow { margin-bottom: .35rem; color: var(--soft); font-size: .75rem; font-weight: 600; letter-spacing: .06em; text-transform: uppercase; }
.counts { display: flex; flex-wrap: wrap; gap: .5rem 1.5rem; }
.counts div { display: flex; flex-direction: column-reverse; }
.counts dd, .meters b { color: var(--ink); font-size: 1.75rem; font-weight: 600; line-height: 1.2; letter-spacing: -.02em; }
.facts { display: flex; flex: 1 0 100%; flex-wrap: wrap; gap: .5rem 2rem; padding-top: 1rem; border-top: 1px solid var(--line); font-size: .875rem; }
.facts dt, .meters { color: var(--soft); font-size: var(--small); }

.rows > li { display: grid; grid-template-columns: 5.25rem minmax(0, 1fr) auto; gap: .25rem 1rem; align-items: baseline; padding: .875rem 1.5rem; }
.rows > li + li { border-top: 1px solid var(--line); }
.rows h3 + p { max-width: 48rem; color: var(--soft); font-size: .875rem; }
.rows .place { margin-top: .15rem; }
.rows > li > a { font-size: .875rem; white-space: nowrap; }

.files { padding: 1.25rem 1.5rem; overflow-x: auto; }
.files caption { color: var(--soft); font-size: var(--small); font-weight: 400; }
.files tbody th { min-width: 12rem; }

.ratings { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); gap: .625rem; }
.ratings li { padding: .875rem; }
.ratings h3 { font-size: .875rem; font-weight: 500; }
.ratings .badge { font-size: 1rem; }
.ratings .none { font-size: .875rem; font-weight: 500; }
.ratings p { margin-top: .35rem; color: var(--soft); font-size: var(--small); line-height: 1.4; }

.pyramid { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr)); gap: 1.25rem 3rem; padding: 1.25rem 1.5rem; }
.pyramid figcaption { margin-bottom: .5rem; font-size: .875rem; font-weight: 600; }
.pyramid text { fill: var(--soft); font-size: var(--small); }
.pyramid .figure { fill: var(--ink); font-weight: 600; text-anchor: end; }
svg { display: block; }
.track { fill: var(--line); }
.share { fill: var(--accent); }
.target { fill: var(--edge); }

.coverage { display: grid; grid-template-columns: minmax(0, 1fr); gap: .625rem; padding: 1.25rem 1.5rem; }
.meters { display: grid; grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr)); gap: 1rem 2rem; }
.meters b { display: block; }
.meters svg { margin-top: .35rem; }
.meters:not(:has(div)) { display: none; }
.remarks { color: var(--soft); font-size: var(--small); }
.map text { fill: var(--ink); font-size: 12px; pointer-events: none; }
.map .figure, .map .folder text { font-weight: 600; }
.map svg > rect { stroke: var(--card); stroke-width: 1.5; }
.map svg svg:hover > rect { stroke: var(--ink); stroke-width: 4; }
.map pattern path { stroke: var(--hatch); }
.map pattern circle { fill: var(--hatch); stroke: var(--hatch); }
#zero rect { fill: var(--zero); }
#thin rect { fill: var(--thin); }
#part rect { fill: var(--part); }
.zero > rect { fill: url(#zero); }
.thin > rect { fill: url(#thin); }
.part > rect { fill: url(#part); }
.full > rect { fill: var(--full); }
.bare > rect { fill: var(--line); }
.split > rect { fill: transparent; }
.map .split > rect { stroke-width: 3; }
.wide { overflow-x: auto; }
.wide tbody th { min-width: 12rem; }
.map figcaption { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin-top: .5rem; color: var(--soft); font-size: var(--small); }
.map figcaption span { display: flex; gap: .4rem; align-items: center; }
.map figcaption .narrow { display: none; }

.checks { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr)); gap: 0 2.5rem; padding: 0 1.5rem; overflow: hidden; }
.checks li { display: grid; grid-template-columns: 1fr auto; gap: 0 1rem; align-content: start; align-items: baseline; padding: .625rem 0; box-shadow: 0 -1px var(--line); }
.checks h3 { font: 600 .875rem/1.5 var(--mono); }
.checks p { grid-column: 1 / -1; color: var(--soft); font-size: var(--small); }
.checks a { font-size: var(--small); text-decoration: none; }
.checks a .badge { text-decoration: underline; }

@media screen and (max-width: 48rem) {
  .readiness, .rows > li, .pyramid, .coverage, .checks, .files { padding-inline: 1rem; }
  .rows > li { grid-template-columns: minmax(0, 1fr); }
  .counts { column-gap: 1rem; }
}
@media screen and (max-width: 62rem) {
  .map figcaption .narrow { display: flex; }
  /* The first screen of this map could be all green, so it shrinks to be seen whole. */
  #map .map > div > svg { min-width: 0; }
  #map .map text { font-size: 10px; }
  #map .map :is(.figure, .narrow) { display: none; }
}
@media print {
  .ratings { grid-template-columns: repeat(4, 1fr); }
  .pyramid { grid-template-columns: repeat(3, 1fr); column-gap: 1.5rem; }
  .map text { font-size: 7px; }
}
@media screen {
  .map > div { overflow-x: auto; }
  .map > div > svg { min-width: 60rem; }
}
`;
