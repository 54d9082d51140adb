import { mostSorted } from './blocks.ts';
import { markup, type Markup } from './markup.ts';

// The series follow Okabe and Ito's palette, which stays distinct under every common colour blindness.
export const style: Markup = markup`
:root {
  color-scheme: light dark;
  --page: #f5f4f0; --card: #ffffff; --line: #e0ded7; --wall: #c9c7c0; --text: #1d2129; --faint: #5c626e;
  --link: #0b5f9e; --code: #f1f0ec;
  --series-0: #3d92d1; --series-1: #e08a00; --series-2: #1d2129; --series-3: #c2659a; --series-4: #009e73; --series-5: #8a8f99;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #13161b; --card: #1c2027; --line: #303640; --wall: #434a56; --text: #eceef2; --faint: #a3aab6;
    --link: #7cc0f2; --code: #272c35;
    --series-0: #3d92d1; --series-1: #d9860a; --series-2: #eceef2; --series-3: #d98fb8; --series-4: #2fbf95; --series-5: #9299a5;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 1080px; margin: 0 auto; padding: 40px 24px; background: var(--page); color: var(--text);
  font: 16px/1.5 Inter, system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif; overflow-wrap: anywhere;
}
h1, h2, h3, p, ul, dl, dd, figure { margin: 0; }
h1 { font-size: 2.1rem; line-height: 1.2; letter-spacing: -0.02em; }
h2 { font-size: 1.45rem; line-height: 1.25; letter-spacing: -0.01em; }
h3 { font-size: 1rem; }
b { font-weight: 600; }
a { color: var(--link); font-weight: 600; text-decoration: none; }
a:hover { text-decoration: underline; }
section { margin-top: 52px; scroll-margin-top: 20px; }
footer { margin-top: 52px; }
.facts { margin: 4px 0 16px; }
.facts, footer, figcaption p, dt, summary, .legend, .ramp { color: var(--faint); font-size: 0.875rem; }
.lead-in { margin: 24px 0 10px; }

.findings, .card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
.findings > div { display: grid; grid-template-columns: 1fr 3fr; gap: 2px 24px; padding: 14px 20px; }
.findings > div + div { border-top: 1px solid var(--line); }
.remarks { margin-top: 8px; padding: 0 0 0 12px; border-left: 3px solid var(--series-1); list-style: none; font-size: 0.92rem; }
.remarks li + li { margin-top: 4px; }

.cards { display: flex; flex-wrap: wrap; gap: 14px; }
.card { flex: 1 1 40%; min-width: 0; padding: 16px 20px; break-inside: avoid; }
.wide { flex-basis: 100%; min-width: 0; }
figcaption { margin-bottom: 10px; }
.chart { display: block; width: 100%; max-width: 500px; height: auto; margin: 0 auto; overflow: visible; font-variant-numeric: tabular-nums; }
.chart text { white-space: pre; }
.legend { display: flex; flex-wrap: wrap; justify-content: center; gap: 0 16px; margin: 6px 0; padding: 0; list-style: none; }
.legend span { font-weight: 600; }
.ramp { display: flex; align-items: center; justify-content: center; gap: 6px; margin-top: 8px; }
.ramp i { width: 64px; height: 10px; opacity: 0.72; background: linear-gradient(to right, var(--card), var(--series-0)); }
.ramp .below { background: linear-gradient(to left, var(--card), var(--series-1)); }

.scroll { max-height: 29rem; margin-top: 8px; overflow: auto;
  /* A shadow shows at the edge while there is more to the right. */
  background: linear-gradient(var(--card), var(--card)) right / 24px 100% no-repeat local,
    linear-gradient(to left, var(--wall), transparent) right / 24px 100% no-repeat scroll;
}
table { width: 100%; border-collapse: collapse; font-size: 0.875rem; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 0 5px 14px; border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap; }
th { position: sticky; top: 0; background: var(--card); color: var(--faint); font-weight: 500; }
th:first-child, td:first-child { padding-left: 0; }
tr:last-child td { border-bottom: 0; }
.text { text-align: left; }
:not(.text) + .text { padding-left: 28px; }
.sortable table { display: grid; grid-template-columns: repeat(var(--columns), auto); }
.sortable thead, .sortable tbody { display: contents; }
.sortable tr { display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; }
.sortable thead tr { position: sticky; top: 0; }
.sortable tr:last-child td { border-bottom: 1px solid var(--line); }
.sortable th { align-content: end; white-space: normal; overflow-wrap: normal; }
.sortable label { cursor: pointer; }
.sortable input { position: absolute; opacity: 0; }
.sortable label:hover, .sortable label:has(:checked) { color: var(--text); }
.sortable label:has(:checked)::after { content: '▾'; }
.sortable label:has(:focus-visible) { outline: 2px solid var(--link); }
${Array.from({ length: mostSorted }, (_, at) => markup`.sortable:has([value="${at}"]:checked) tbody tr { order: var(--${at}); }\n`)}summary { margin-top: 8px; cursor: pointer; }
.command {
  display: block; margin: 2px 0 8px; padding: 5px 10px; border-radius: 6px; background: var(--code);
  font: 0.82rem/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; white-space: pre-wrap;
  -webkit-user-select: all; user-select: all;
}

.command span { white-space: nowrap; }
.watch {
  margin-left: 6px; padding: 1px 9px; min-height: 24px; border: 1px solid var(--line); border-radius: 99px; background: var(--card);
  color: var(--link); font: inherit; font-size: 0.8rem; font-weight: 600; white-space: nowrap; cursor: pointer;
}
.watch::before { content: ''; display: inline-block; margin-right: 5px; border: 4px solid transparent; border-left: 6px solid; border-right: 0; }
.watch:hover { border-color: var(--link); }
.card > .watch { margin: 10px 6px 0 0; }
td:has(.watch) { padding-block: 2px; }
.replays .watch { margin: 2px 0 6px; }

.tabs { position: relative; display: flex; flex-wrap: wrap; gap: 6px; }
.tabs > input { position: absolute; opacity: 0; pointer-events: none; }
.tabs > label { padding: 5px 14px; border: 1px solid var(--line); border-radius: 99px; background: var(--card); font-size: 0.875rem; cursor: pointer; }
.tabs > input:checked + label { border-color: var(--text); background: var(--text); color: var(--card); }
.tabs > input:focus-visible + label { outline: 2px solid var(--link); outline-offset: 2px; }
.tab { display: none; order: 1; width: 100%; margin-top: 8px; }
input:checked + label + .tab { display: block; }

@media (max-width: 800px) {
  body { padding: 24px 10px; }
  h1 { font-size: 1.7rem; }
  .card { flex-basis: 100%; }
  .findings > div { grid-template-columns: minmax(0, 1fr); }
  .card, .findings > div { padding: 12px; }
}
`;
