import { costText, percent } from "../../batch/figures.ts";
import type { RunSummary } from "../../batch/hear-rows.ts";
import { grouped, plural } from "../../core/text.ts";
import type { OutputOf } from "../../runtime/runtime.ts";
import { type Style, table, wrap } from "./style.ts";

type Run = Pick<RunSummary, "failed" | "problems" | "stopped" | "not_asked"> & { warnings?: string[] };

/** The rows that failed, why the run stopped, and its warnings. */
export function renderTrouble(run: Run, { width, paint }: Style): string[] {
  const unlisted = run.failed - run.problems.length;
  const section = (title: string, lines: string[]): string[] =>
    lines.length === 0 ? [] : ["", paint("yellow", title), ...lines.flatMap((line) => wrap(line, width))];
  return [
    ...section(`${plural(run.failed, "row")} failed`, [
      ...run.problems.map(({ line, message }) => `Line ${line}: ${message}`),
      ...(unlisted > 0 ? [`And ${unlisted} more.`] : []),
    ]),
    ...section(
      `Stopped with ${plural(run.not_asked, "row")} not asked`,
      run.stopped ? [run.stopped, "The same command goes on from here."] : [],
    ),
    ...section("Notes", run.warnings ?? []),
  ];
}

export const renderSpending = ({ usage, reused }: Pick<RunSummary, "usage" | "reused">): string =>
  [plural(usage.calls, "call"), costText(usage.cost_usd), reused > 0 && `${plural(reused, "row")} reused at no cost`]
    .filter(Boolean)
    .join(" · ");

export function renderBatch(batch: OutputOf<"batch.run">, style: Style): string {
  const firmness = (level: string): number =>
    (Number.parseInt(level, 10) || 0) + (level.endsWith("exchange") ? 0 : 100);
  const levels = Object.entries(batch.agreement)
    .sort(([a], [b]) => Number(a === "no answer") - Number(b === "no answer") || firmness(b) - firmness(a))
    .map(([level, rows]) => [level, grouped(rows), percent(rows / batch.rows)]);
  return [
    ...wrap(`Wrote ${plural(batch.rows, "row")} to ${batch.out}`, style.width, "").map((line) =>
      style.paint("bold", line),
    ),
    ...(levels.length > 0 ? ["", table([["agreement", "rows", "share"], ...levels])] : []),
    ...renderTrouble(batch, style),
    "",
    style.paint("dim", renderSpending(batch)),
  ].join("\n");
}
