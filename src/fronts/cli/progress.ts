import type { Progress, SeatState } from "../../core/operation.ts";
import { harmless, oneLine, shorten } from "../../core/text.ts";
import { styleFor } from "./style.ts";

interface ProgressView {
  onProgress(event: Progress): void;
  stop(): void;
}

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const BAR_WIDTH = 20;
const FRAME_MS = 100;
/** A run quicker than this shows no progress at all. */
const QUIET_MS = 300;
const QUIET_LOG_MS = 1500;

/** A line for each seat that has finished a round, for a log. */
function logView(): ProgressView {
  const started = Date.now();
  let round = "";
  return {
    onProgress(event) {
      if (event.type === "round") round = event.name;
      if (event.type !== "seat" || event.state === "thinking" || Date.now() - started < QUIET_LOG_MS) return;
      process.stderr.write(`${round}: ${event.member_id} ${event.state}\n`);
    },
    stop() {},
  };
}

function bar({ label, done, total, detail }: Extract<Progress, { type: "progress" }>, elapsedMs: number): string {
  const filled = Math.round((BAR_WIDTH * Math.min(done, total)) / (total || 1));
  const rate = (1000 * done) / elapsedMs;
  const pace =
    done > 0 && `${rate.toFixed(rate < 10 ? 1 : 0)}/s · ${Math.ceil(Math.max(0, total - done) / rate)} s left`;
  return [`${"█".repeat(filled).padEnd(BAR_WIDTH, "░")} ${done}/${total} ${label}`, pace, detail]
    .filter(Boolean)
    .join(" · ");
}

/** A bar, or a line for each seat, redrawn in place and gone at the end. */
function liveView(): ProgressView {
  const { stderr } = process;
  const { paint } = styleFor(stderr);
  const started = Date.now();
  const seats = new Map<string, { state: SeatState; detail: string }>();
  let round = "";
  let drawn = 0;
  let counted: Extract<Progress, { type: "progress" }> | undefined;

  function draw(lines: string[]): void {
    stderr.write(`${drawn > 0 ? `\u001b[${drawn}F\u001b[J` : ""}${lines.map((line) => `${line}\n`).join("")}`);
    drawn = lines.length;
  }

  const timer = setInterval(() => {
    const elapsed = Date.now() - started;
    if (elapsed < QUIET_MS) return;
    if (counted) return draw([shorten(bar(counted, elapsed), stderr.columns - 1)]);
    const spinner = SPINNER[Math.floor(elapsed / FRAME_MS) % SPINNER.length] ?? "";
    const marks = {
      thinking: paint("cyan", spinner),
      answered: paint("green", "✓"),
      absent: paint("red", "✗"),
      "not asked": "·",
    };
    // A line that wrapped could not be erased, and a wide character takes two columns.
    const fit = (text: string): string =>
      shorten(text, Math.max(8, (stderr.columns - 4) / (/[^ -\u1100]/.test(text) ? 2 : 1)));
    const rows = [...seats].map(([id, { state, detail }]) => `${marks[state]} ${fit(`${id}  ${detail || state}`)}`);
    draw([paint("dim", `${round} · ${Math.floor(elapsed / 1000)} s`), ...rows].slice(0, Math.max(1, stderr.rows - 1)));
  }, FRAME_MS);

  return {
    onProgress(event) {
      if (event.type === "round") round = event.name;
      if (event.type === "progress") counted = event;
      if (event.type === "seat") seats.set(event.member_id, { state: event.state, detail: event.detail ?? "" });
      if (event.type === "text")
        seats.set(event.member_id, { state: "thinking", detail: oneLine(harmless(event.text.slice(-50))) });
    },
    stop() {
      clearInterval(timer);
      draw([]);
    },
  };
}

/** Runs work while its progress shows on stderr. */
export async function withProgress<Result>(
  work: (onProgress: ProgressView["onProgress"]) => Promise<Result>,
): Promise<Result> {
  const view = process.stderr.isTTY ? liveView() : logView();
  try {
    return await work(view.onProgress);
  } finally {
    view.stop();
  }
}
