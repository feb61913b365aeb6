export const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 22 22"><rect width="22" height="22" rx="5" fill="#1b7a5a"/><path d="M11 4v14M6 7.5h10M7.5 11h7M6 14.5h10" stroke="#fff" stroke-width="1.8" stroke-linecap="round"/></svg>`;

export const styleSheet = `
:root {
  --ink: #17202b; --quiet: #566273; --line: #dde2e8; --paper: #fff; --ground: #f4f6f8; --accent: #14664b; --night: #131c27;
  --good: #14664b; --good-ground: #e3f4ec; --bad: #a3231b; --bad-ground: #fcebe9; --wait: #7a5200; --wait-ground: #fdf2d5;
}
* { box-sizing: border-box; }
body { margin: 0; font: 14px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--ground); }
a { color: var(--accent); text-decoration-color: #9cc3b5; text-underline-offset: 2px; }
:focus-visible { outline: 2px solid #2f81f7; outline-offset: 2px; }
h1, h2, h3, p, dl, dd, figure { margin: 0; }
h1 { font-size: 1.5rem; letter-spacing: -.01em; overflow-wrap: anywhere; }
h2 { font-size: 1.05rem; }
h3 { font-size: .9rem; }
code, pre { font: 12.5px/1.5 ui-monospace, monospace; }
pre { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; }
time, .amount { white-space: nowrap; font-variant-numeric: tabular-nums; }
.quiet, footer { color: var(--quiet); }
.skip { position: absolute; top: -3rem; padding: .5rem; background: var(--paper); }
.skip:focus { top: 0; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }

.top { color: #e8edf2; background: var(--night); }
.bar, .top nav, main, footer { max-width: 84rem; margin: 0 auto; padding: 0 1.25rem; }
.bar { display: flex; flex-wrap: wrap; align-items: center; gap: .5rem 1rem; padding-block: .75rem .25rem; }
.brand { display: flex; align-items: center; gap: .5rem; font-size: 1.05rem; font-weight: 650; color: inherit; text-decoration: none; }
.bar [role=search] { flex: 1; max-width: 30rem; margin-left: auto; }
.bar input, .bar button { color: inherit; background: #222e3c; border-color: #3d4b5c; }
.bar input::placeholder { color: #a9b5c3; }
.who { display: flex; align-items: center; gap: .75rem; }
.top nav { display: flex; gap: 0 1.4rem; overflow-x: auto; }
.top nav a { padding: .6rem 0; color: #b9c4d0; text-decoration: none; border-bottom: 2px solid transparent; outline-offset: -2px; }
.top nav a:hover, .top nav [aria-current=page] { color: #fff; }
.top nav [aria-current=page] { border-color: #4fd1a1; }

main, section, .stack { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: .6rem; }
main { gap: 1.5rem; padding-block: 1.5rem; }
main header { display: flex; flex-wrap: wrap; align-items: center; gap: .5rem .75rem; }
.buttons { display: flex; flex-wrap: wrap; gap: .5rem; }
header > .buttons, section > header > :not(h2) { margin-left: auto; }
footer { padding-bottom: 2rem; font-size: 12px; }
.alone { justify-items: center; padding-top: 14vh; }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr)); gap: 1rem; }

.card, .table { background: var(--paper); border: 1px solid var(--line); border-radius: 8px; }
.card { padding: 1rem; }
.table { position: relative; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .5rem .7rem; text-align: left; vertical-align: baseline; }
th { font-size: 12px; font-weight: 600; color: var(--quiet); background: #fafbfc; }
td { border-top: 1px solid var(--line); }
td code { white-space: nowrap; }
tfoot td, tr:has(.total) td { font-weight: 650; background: #fafbfc; }
.figure { text-align: right; font-variant-numeric: tabular-nums; }
.facts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(13.5rem, 100%), 1fr)); gap: .8rem 1.5rem; }
dt { font-size: 12px; color: var(--quiet); }
dd { overflow-wrap: anywhere; }

.badge { padding: .1rem .55rem; font-size: 12px; font-weight: 600; white-space: nowrap; color: #414c5b; background: #e9edf1; border-radius: 1rem; }
.alert { padding: .75rem 1rem; border-left: 4px solid; border-radius: 6px; overflow-wrap: anywhere; }
.good { color: var(--good); background: var(--good-ground); }
.bad { color: var(--bad); background: var(--bad-ground); }
.wait { color: var(--wait); background: var(--wait-ground); }
.verdict strong { display: block; font-size: 1.2rem; }
.headline { font-size: 1.45rem; font-weight: 650; }
.sheet div { display: flex; justify-content: space-between; gap: 1rem; padding: .25rem 0; border-top: 1px solid var(--line); }
.sheet dt { font-size: inherit; }
.tabs { display: flex; flex-wrap: wrap; gap: .35rem; }
.tabs a { padding: .25rem .75rem; color: var(--quiet); text-decoration: none; border-radius: 1rem; }
.tabs [aria-current=true] { color: #fff; background: var(--night); }
.more { text-align: center; }
summary { color: var(--quiet); cursor: pointer; }

input, select, button, .button { font: inherit; padding: .35rem .75rem; color: var(--ink); background: var(--paper); border: 1px solid #aab4c0; border-radius: 6px; }
input, select { width: 100%; height: 2.15rem; font-weight: 400; }
select { padding-inline: .4rem; }
button, .button { display: inline-block; font-weight: 550; white-space: nowrap; text-decoration: none; cursor: pointer; }
td .button { margin-left: .3rem; padding: .1rem .6rem; }
td:has(> .button) { text-align: right; white-space: nowrap; }
.primary { color: #fff; background: var(--accent); border-color: var(--accent); }
form.card { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1rem; width: 100%; max-width: 46rem; padding: 1.25rem; }
form.narrow { max-width: 24rem; }
form.inline { display: flex; flex-wrap: wrap; align-items: start; gap: .75rem; max-width: none; padding: .75rem 1rem; }
form.inline .field { flex: 1 1 7.5rem; max-width: 14rem; }
form.inline .alert { flex-basis: 100%; }
form.inline .buttons { margin-top: 1.5rem; }
[aria-invalid] { border: 2px solid var(--bad); }
.complaint { margin-top: .2rem; color: var(--bad); }
.qr svg { width: 12rem; height: 12rem; }
label { display: grid; gap: .2rem; font-weight: 550; overflow-wrap: anywhere; }
label small { font-weight: 400; color: var(--quiet); }

.timeline { margin: 0; list-style: none; }
.timeline li { display: grid; grid-template-columns: 9.5rem minmax(0, 1fr); }
.timeline li > time { padding-top: .1rem; font-size: 12px; color: var(--quiet); }
.timeline li > div { position: relative; gap: .3rem; padding: 0 0 .9rem 1.1rem; border-left: 2px solid var(--line); overflow-wrap: anywhere; }
.timeline li > div::before { content: ""; position: absolute; top: .35rem; left: -6px; width: 10px; height: 10px; background: #9aa6b4; border-radius: 50%; }
.timeline .money > div::before { background: var(--accent); }
.timeline .table { max-width: 36rem; }
.timeline th, .timeline td { padding-block: .2rem; }

.charts { grid-template-columns: repeat(auto-fit, minmax(min(15rem, 100%), 1fr)); }
.chart svg { display: block; width: 100%; height: 6rem; }
.chart .in { fill: #1b7a5a; }
.chart .out { fill: #d4685d; }
.chart line { stroke: #aab4c0; vector-effect: non-scaling-stroke; }
.spread { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 1rem; }

@media (max-width: 44rem) {
  input, select { font-size: 16px; }
  h1 { font-size: 1.2rem; }
  .wide thead, .wide td:empty { display: none; }
  .wide tr { display: block; padding: .5rem .9rem; }
  .wide tr + tr, .wide tfoot tr { border-top: 1px solid var(--line); }
  .wide td { display: flex; justify-content: space-between; gap: .75rem; padding: .1rem 0; text-align: right; background: none; border: 0; overflow-wrap: anywhere; }
  .wide td::before { content: attr(data-label); flex: none; margin-right: auto; font-size: 12px; color: var(--quiet); }
  .wide td code { white-space: normal; }
  .bar [role=search] { flex-basis: 100%; max-width: none; order: 1; }
  .who { margin-left: auto; }
  form.inline .buttons { flex-basis: 100%; margin-top: 0; }
  header > .buttons { margin-left: 0; }
  .facts { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  .timeline li { grid-template-columns: minmax(0, 1fr); }
  .timeline li > time { padding-left: 1.1rem; border-left: 2px solid var(--line); }
}
@media print { .top, .buttons, .button, form { display: none; } }
`;
