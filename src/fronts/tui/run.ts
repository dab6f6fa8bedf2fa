import { existsSync } from "node:fs";
import { isKeyRelease, type KeyId, matchesKey } from "@earendil-works/pi-tui";
import type { Runtime } from "../../runtime/runtime.ts";
import { countApprovals } from "./commands/agents.ts";
import { Desk } from "./desk.ts";
import { editorLines, openEditor } from "./input/editor.ts";
import { type Console, KEYS } from "./input/keys.ts";
import { submit } from "./input/submit.ts";
import { Display } from "./screen/display.ts";
import { layout } from "./screen/layout.ts";
import { SPIN_MS } from "./screen/live.ts";
import { type Opening, welcome } from "./welcome.ts";

const FRAME_MS = 33;
const APPROVALS_MS = 5000;
const ENDING_SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/** Keys are drawn at once. Everything else waits for the next frame. */
function frames(draw: () => void, isMoving: () => boolean) {
  let timer: NodeJS.Timeout | undefined;
  let immediate: NodeJS.Immediate | undefined;
  let due = 0;
  function frame(): void {
    clearTimeout(timer);
    clearImmediate(immediate);
    timer = immediate = undefined;
    draw();
    if (isMoving()) within(SPIN_MS);
  }
  function within(ms: number): void {
    if (timer && due <= performance.now() + ms) return;
    clearTimeout(timer);
    due = performance.now() + ms;
    timer = setTimeout(frame, ms).unref();
  }
  function now(): void {
    immediate ??= setImmediate(frame);
  }
  return { now, soon: () => within(FRAME_MS) };
}

/** Text for stderr would tear the screen, so it is shown in the room. Gives the way to undo that. */
function catchStderr(desk: Desk): () => void {
  const { write } = process.stderr;
  process.stderr.write = (text: string | Uint8Array) => {
    desk.room.note(String(text).trim(), "yellow");
    return true;
  };
  return () => Object.assign(process.stderr, { write });
}

/** Holds the terminal until the operator leaves. It is given back however the process ends. */
export async function runTui(runtime: Runtime, options: Opening & { stateFile: string }): Promise<void> {
  const desk = new Desk(runtime, options.stateFile);
  await welcome(desk, options);
  const display = new Display();
  const { terminal } = display;
  const editor = openEditor(desk, terminal);
  const draw = (): void =>
    display.paint(layout(desk, editorLines(desk, editor, terminal.columns), terminal.columns, terminal.rows));
  const { now, soon } = frames(draw, () => [...desk.rooms.values()].some(({ tasks }) => tasks.length > 0));
  desk.onChange = soon;

  let lines = Promise.resolve();
  editor.onSubmit = (line) => {
    if (line) lines = lines.then(() => submit(desk, line, (scrubbed) => editor.addToHistory(scrubbed))).then(now);
    else desk.room.scrollback.toEnd();
  };

  function onKey(key: string): void {
    if (isKeyRelease(key)) return;
    const [, act] = Object.entries(KEYS).find(([name]) => matchesKey(key, name as KeyId)) ?? [];
    if (!act || act(controls) === false) editor.handleInput(key);
    now();
  }

  function suspend(): void {
    if (process.platform === "win32") return;
    display.giveBack();
    // This returns when the shell resumes the job, or at once where there is no job control.
    process.kill(0, "SIGTSTP");
    display.take(onKey, now);
  }

  const controls: Console = { desk, editor, suspend, redraw: () => display.forget() };
  const releaseStderr = catchStderr(desk);
  const restore = (): void => {
    releaseStderr();
    display.giveBack();
  };
  process.once("exit", restore).once("uncaughtExceptionMonitor", restore);
  let exitCode = 0;
  for (const [name, code] of Object.entries(ENDING_SIGNALS)) {
    process.once(name, () => {
      exitCode = code;
      desk.closing.abort();
    });
  }
  const watchAgents = (): unknown => existsSync(runtime.roots.agents) && countApprovals(desk).catch(() => {});
  const watcher = setInterval(watchAgents, APPROVALS_MS);
  try {
    display.take(onKey, now);
    draw();
    setImmediate(watchAgents);
    await new Promise((resolve) => desk.closing.signal.addEventListener("abort", resolve));
    // Or the release of the last key would reach the shell.
    if (terminal.kittyProtocolActive) await terminal.drainInput();
  } finally {
    clearInterval(watcher);
    restore();
    await desk.close();
    process.exitCode = exitCode;
  }
}
