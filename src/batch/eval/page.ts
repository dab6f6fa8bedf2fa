import { type Content, type Html, html, page } from "../../core/html.ts";
import { percent } from "../figures.ts";
import type { Evaluation } from "./evaluate.ts";
import type { Rate } from "./rates.ts";
import { contenders, headline, levelName, type Section, sectionsOf, withInterval } from "./wording.ts";

type Bar = { name: string; value: Rate; strong?: boolean };

const STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#1b2230, #e6e9ef); --soft: light-dark(#5b6577, #9aa4b5);
  --line: light-dark(#dfe3ea, #323a48); --bar: light-dark(#9db4d6, #4a6389); --strong: light-dark(#3d7be0, #4d8bf0) }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: light-dark(#fff, #14181f);
  max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.4rem } h2 { font-size: 1.1rem; margin: 2.5rem 0 .5rem }
figure { margin: 1.2rem 0 } figcaption, th, footer { color: var(--soft); font-weight: 400 } footer { margin-top: 2.5rem }
.chart { display: grid; grid-template-columns: min(17rem, 40%) 1fr 3.6rem; gap: .3rem .7rem; align-items: center }
.chart span:nth-child(3n) { text-align: right }
svg { width: 100%; height: 18px } .track { fill: var(--line) } .bar { fill: var(--bar) } .strong { fill: var(--strong) }
line { stroke: var(--ink); stroke-width: 1.5 }
.table { overflow-x: auto } table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: .3rem .8rem .3rem 0; border-bottom: 1px solid var(--line); overflow-wrap: normal }
td + td { white-space: nowrap }`;

function chart(caption: string, bars: Bar[]): Content {
  const rows = bars.map(({ name, value, strong }) => {
    const [width, low, high] = [value.rate, value.low, value.high].map((share) => percent(share ?? 0));
    const tick = (x = ""): Html => html`<line x1="${x}" x2="${x}" y1="4" y2="14"/>`;
    return html`<span>${name}</span><svg role="img" aria-label="${withInterval(value)}">
<rect class="track" width="100%" height="18"/><rect class="${strong ? "strong" : "bar"}" width="${width}" height="18"/>
<line x1="${low}" x2="${high}" y1="9" y2="9"/>${tick(low)}${tick(high)}</svg><span>${width}</span>`;
  });
  return rows.length > 0 && html`<figure><figcaption>${caption}</figcaption><div class="chart">${rows}</div></figure>`;
}

function section({ title, table, notes }: Section, ...charts: Content[]): Html {
  const rows = table?.map((cells, index) => {
    const tag = index === 0 ? "th" : "td";
    return html`<tr>${cells.map((cell) => html`<${tag}>${cell}</${tag}>`)}</tr>`;
  });
  const grid = rows && html`<div class="table"><table>${rows}</table></div>`;
  return html`<h2>${title}</h2>${notes.map((note) => html`<p>${note}</p>`)}${charts}${grid}`;
}

/** The report as one page, with no script and nothing to fetch. */
export function pageOf(report: Evaluation): string {
  const { accuracy, agreement, together, advice } = sectionsOf(report);
  const seats = contenders(report).map(({ name, accuracy, isSeat }) => ({ name, value: accuracy, strong: !isSeat }));
  const byLevel = (figure: "accuracy" | "coverage"): Bar[] =>
    report.levels.map((level) => ({
      name: levelName(level.agreement),
      value: level[figure],
      strong: figure === "accuracy",
    }));
  const leftOut = report.problems.map(({ line, message }) => `Line ${line}: ${message}`).concat(report.stopped ?? []);
  return page(`${report.file}: NEXUS evaluation`, STYLE, [
    html`<h1>${headline(report)}</h1>`,
    section(advice),
    section(accuracy, chart("How often each is right", seats)),
    section(
      agreement,
      chart("How often the answer is right", byLevel("accuracy")),
      chart("Share of rows", byLevel("coverage")),
    ),
    together && section(together),
    leftOut.length > 0 && section({ title: "Rows left out", notes: leftOut }),
    html`<footer>Brackets and whiskers are 95% confidence intervals. Bars run from 0 to 100%.</footer>`,
  ]);
}
