import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";

const LOCK_WAIT_MS = 10_000;

const list = <Item extends z.ZodMiniType>(item: Item) => z._default(z.array(item), () => []);
const named = <Value extends z.ZodMiniType>(value: Value) => z._default(z.record(z.string(), value), () => ({}));
const text = (fallback: string) => z._default(z.string(), fallback);

const SavedRoom = z.object({
  topic: text(""),
  evidence: list(z.object({ ref: z.string(), name: z.string() })),
  /** The receipt of the last Council held here. */
  receipt: z.optional(z.string()),
  game: z.optional(z.object({ ref: z.string(), seats: z.array(z.string()), earlier: list(z.string()) })),
  /** In a private room: the seat, its conversation, and the evidence that the conversation already has. */
  chat: z.optional(z.object({ seat: z.string(), session: z.optional(z.string()), sent: list(z.string()) })),
  /** For a room named after a mode that has no usual room. */
  mode: z.optional(z.string()),
});

const Saved = z.object({
  version: z._default(z.literal(1), 1),
  nick: z.optional(z.string()),
  room: text("#observatory"),
  /** Empty while the default council sits. */
  roster: list(z.object({ seat: z.string(), nick: z.optional(z.string()) })),
  procedure: text("adaptive"),
  kind: text("open"),
  options: list(z.string()),
  rooms: named(SavedRoom),
  history: list(z.string()),
  aliases: named(z.string()),
  variables: named(z.string()),
});

export type Saved = z.output<typeof Saved>;
export type SavedRoom = z.output<typeof SavedRoom>;

export const newRoom = (): SavedRoom => SavedRoom.parse({});

function read(path: string): Saved {
  const content = existsSync(path) ? readFileSync(path, "utf8") : "{}";
  try {
    return Saved.parse(JSON.parse(content));
  } catch {
    throw invalid(`${path} is damaged, or from a later NEXUS. Upgrade, or move it aside to start afresh.`);
  }
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** `theirs`, with the entries that differ between `before` and `ours`. */
const overlay = <Entries extends Record<string, unknown>>(
  theirs: Entries,
  before: Entries,
  ours: Entries,
): Entries => ({
  ...theirs,
  ...Object.fromEntries(Object.entries(ours).filter(([key, value]) => !same(value, before[key]))),
});

/** What survives a restart. `save` writes only what changed here, so that two terminals can share the file. */
export function openSaved(path: string): { saved: Saved; save(): Promise<void> } {
  const saved = read(path);
  let before = structuredClone(saved);
  let writing = Promise.resolve();

  async function write(): Promise<void> {
    if (same(saved, before)) return;
    const { withLock } = await import("../../store/lock.ts");
    const { default: writeAtomically } = await import("write-file-atomic");
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    await withLock(`${path}.lock`, AbortSignal.timeout(LOCK_WAIT_MS), async () => {
      const [theirs, ours] = [read(path), structuredClone(saved)];
      // A room that was only looked into has not changed.
      const blank = Object.fromEntries(Object.keys(ours.rooms).map((name) => [name, newRoom()]));
      const rooms = overlay(theirs.rooms, { ...blank, ...before.rooms }, ours.rooms);
      const merged = { ...overlay(theirs, before, ours), rooms };
      await writeAtomically(path, `${JSON.stringify(merged, null, 2)}\n`, { mode: 0o600 });
      before = ours;
    });
  }

  return {
    saved,
    save() {
      writing = writing.then(write, write);
      return writing;
    },
  };
}
