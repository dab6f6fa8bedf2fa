import { headline, sectionsOf } from "../../batch/eval/wording.ts";
import type { OutputOf } from "../../runtime/runtime.ts";
import { renderSpending, renderTrouble } from "./render-batch.ts";
import { type Style, table, wrap } from "./style.ts";

export function renderEval(report: OutputOf<"eval.run">, style: Style): string {
  const { width, paint } = style;
  const sections = Object.values(sectionsOf(report)).flatMap((section) => [
    "",
    paint("bold", section.title),
    ...(section.table ? [table(section.table).replace(/^/gm, "  ")] : []),
    ...section.notes.flatMap((note) => wrap(note, width)),
  ]);
  const saved =
    report.saved && `Saved with the council ${report.saved.council}: ask will now say how often it was right.`;
  return [
    ...wrap(headline(report), width, "").map((line) => paint("bold", line)),
    ...sections,
    ...renderTrouble(report, style),
    "",
    ...(saved ? wrap(saved, width, "") : []),
    paint("dim", renderSpending(report)),
  ].join("\n");
}
