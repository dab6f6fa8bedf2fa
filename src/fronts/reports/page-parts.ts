import { type Content, type Html, html } from "../../core/html.ts";

export const section = (title: string, items: Content[]): Content =>
  items.length > 0 && html`<h2>${title}</h2>${items}`;

export const list = (items: Content[]): Html[] =>
  items.length === 0 ? [] : [html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`];

export const STYLE = `
:root { color-scheme: light dark; --faint: #8882; --dim: light-dark(#57606a, #9aa4b0) }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.7rem; line-height: 1.25; margin: .4rem 0 }
h2 { font-size: 1.05rem; margin: 2rem 0 .5rem }
ul { padding-left: 1.2rem } li { margin: .3rem 0 }
.text { white-space: pre-wrap; margin: .3rem 0 }
.question { font-size: 1.1rem; max-height: 12rem; overflow-y: auto }
.dim, footer { color: var(--dim); font-size: .9rem } footer { margin-top: 2.5rem }
.wide { overflow-x: auto }
table { border-collapse: separate; border-spacing: 4px; margin: 0 -4px; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .45rem .7rem; border-radius: 6px; min-width: 5rem }
thead th { color: var(--dim); font-size: .85rem; padding-bottom: 0 }
tbody th { font-weight: 500 }
.for { background: #2da44e33 } .against { background: #e5534b33 } .none { background: var(--faint); color: var(--dim) }
details, .card { border-left: 3px solid var(--faint); padding: .1rem .8rem; margin: .6rem 0 }
summary { cursor: pointer; font-weight: 500 }
code { font: .88em ui-monospace, monospace; background: var(--faint); padding: .1em .3em; border-radius: 4px }
`;
