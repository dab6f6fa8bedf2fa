import { runLine, runPlain } from "../commands/run.ts";
import { COMMANDS } from "../commands/table.ts";
import type { Desk } from "../desk.ts";
import { expand, isCommand } from "./expand.ts";

const HISTORY_LINES = 100;
/** A longer line is a pasted document, and would make every save slow. */
const MAX_REMEMBERED_CHARS = 20_000;

/** Takes a typed line. It is scrubbed before it is shown, remembered or saved. */
export function submit(desk: Desk, typed: string, remember: (line: string) => void): Promise<void> {
  const { room, saved } = desk;
  return desk.perform(room, "working", async ({ call }) => {
    const first = await call("security.scrub_preview", { text: typed });
    // Variables could put a secret together.
    const { text: line, changed } = await call("security.scrub_preview", { text: await expand(desk, first.text) });
    remember(first.text);
    if (first.text !== saved.history.at(-1) && first.text.length <= MAX_REMEMBERED_CHARS)
      saved.history = [...saved.history, first.text].slice(-HISTORY_LINES);
    if (!/^\/search\b/i.test(line)) room.scrollback.toEnd();
    if (first.changed || changed) room.note("A secret was redacted from that line.", "yellow");
    await (isCommand(line)
      ? runLine(desk, COMMANDS, line.slice(1))
      : runPlain(desk, COMMANDS, line.replace(/^\//, "")));
  });
}
