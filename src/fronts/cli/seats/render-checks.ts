import { harmless, oneLine } from "../../../core/text.ts";
import type { OutputOf } from "../../../runtime/runtime.ts";
import { type Style, wrap } from "../style.ts";

export function renderChecks(checks: OutputOf<"seats.check">["checks"], { paint, width }: Style): string {
  const marks = { ok: paint("green", "✓"), warning: paint("yellow", "!"), failed: paint("red", "✗") };
  return checks
    .flatMap(({ subject, level, detail }) => {
      const head = `${marks[level]} ${oneLine(harmless(subject))}`;
      return level === "ok" ? `${head}  ${paint("dim", detail)}` : [head, ...wrap(detail, width, "    ")];
    })
    .join("\n");
}
