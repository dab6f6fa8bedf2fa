import type { Escalation } from "../../../agent/jobs/escalations.ts";
import type { Summary } from "../../../agent/status.ts";
import type { TraceEntry } from "../../../agent/store/trace.ts";
import { harmless, oneLine, plural, shorten } from "../../../core/text.ts";
import { dollars } from "../../../models/price.ts";
import type { OutputOf } from "../../../runtime/runtime.ts";
import { type Style, table, wrap } from "../style.ts";

const MARKS = { open: "[ ]", passed: "[x]", deferred: "[~]" };

const spoken = (name: string): string => name.replaceAll("_", " ");

export const rosterTable = (agents: Summary[]): string =>
  table([
    ["NAME", "STATUS", "ROLE", "CYCLE", "OPEN JOBS", "TO DECIDE", "SEAT"],
    ...agents.map(({ name, status, role, cycle, open_jobs, pending_escalations, seat }) =>
      [name, status, role, cycle, open_jobs, pending_escalations, seat].map(String),
    ),
  ]);

/** What is to be decided, in full: an approval runs exactly what is shown. */
export function escalationLines(
  name: string,
  { id, reason, subject, detail, choices }: Escalation,
  style: Style,
): string[] {
  const shown = detail || (subject.action ? `${subject.action} ${JSON.stringify(subject.input)}` : "");
  return [
    "",
    style.paint("bold", `Escalation ${id}: ${oneLine(harmless(reason))}`),
    ...(shown
      ? harmless(shown)
          .trimEnd()
          .split("\n")
          .map((line) => `  | ${line}`)
      : []),
    ...(choices.approve ? [`  nexus agent approve ${name} ${id}    ${choices.approve}`] : []),
    `  nexus agent reject ${name} ${id}     ${choices.reject}`,
  ];
}

export function statusText(
  { agent, jobs, escalations, granted, dials, findings }: OutputOf<"agent.status">,
  style: Style,
): string {
  const { name, status, detail, role, seat, cycle, spent, workspace } = agent;
  const unpriced = spent.unpriced_calls > 0 ? `, ${spent.unpriced_calls} of them of unknown price` : "";
  return [
    `${style.paint("bold", name)}: ${status} at cycle ${cycle}. ${harmless(detail)}`.trimEnd(),
    table([
      ["seat", seat],
      ["role", `${role}, ${dials.autonomy} autonomy`],
      ["workspace", workspace],
      ["granted", granted.join(", ") || "nothing"],
      ["spent", `${dollars(spent.cost_usd)} of ${dollars(dials.budget)} in ${plural(spent.calls, "call")}${unpriced}`],
    ]),
    ...jobs
      .toReversed()
      .flatMap((job) => [
        "",
        style.paint("bold", `Job ${job.id} (${spoken(job.status)}): ${oneLine(harmless(job.title))}`),
        ...job.items.flatMap(({ id, state, description, passes_when, defer_reason }) => [
          ...wrap(`${MARKS[state]} ${id}. ${description}`, style.width),
          ...wrap(
            state === "deferred" ? `Deferred: ${defer_reason}` : `Passes when ${passes_when}.`,
            style.width,
            "      ",
          ),
        ]),
      ]),
    ...findings.flatMap(({ rule, detail }) => ["", ...wrap(`Drift (${rule}): ${detail}`, style.width, "")]),
    ...escalations.flatMap((escalation) => escalationLines(name, escalation, style)),
  ].join("\n");
}

/** The entries that tell the story of a run. The rest is bookkeeping. */
export function isNotable({ kind, phase, result, outcome, rule }: TraceEntry): boolean {
  if (kind === "phase") return result === "failed" || (phase === "act" && result === "ok");
  return (
    kind !== "cognition" && rule !== "review" && (kind !== "substrate" || outcome === "block" || outcome === "escalate")
  );
}

export function traceLine(entry: TraceEntry, width: number): string {
  const { cycle, kind, phase, event, outcome, action, rule, law, item_id, receipt_ref } = entry;
  const label = [phase ?? kind, event, outcome, action, rule, law, item_id && `item ${item_id}`]
    .filter(Boolean)
    .join(" ");
  const said = [
    entry.output_summary,
    entry.input,
    entry.failed_reason,
    entry.reason,
    entry.detail,
    entry.reasoning,
    entry.was,
  ];
  const text = oneLine(harmless(said.filter(Boolean).join(" ") || String(entry.result ?? "")));
  const line = `${String(cycle).padStart(5)}  ${harmless(label).padEnd(9)} ${text}`;
  // A cause and a receipt are of no use when cut short.
  return (entry.failed_reason ? line : shorten(line, width)).trimEnd() + (receipt_ref ? `\n       ${receipt_ref}` : "");
}
