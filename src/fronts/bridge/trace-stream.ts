import { setTimeout as sleep } from "node:timers/promises";
import type { TraceEntry } from "../../agent/store/trace.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { isNotable } from "../cli/commands/agent-words.ts";
import { type Endpoint, EVENTS_TYPE } from "./endpoint.ts";
import { frame, streamEvents } from "./events.ts";
import type { Exchange } from "./exchange.ts";

/** Entries as events, up to the id `last`. */
type Batch = { last: number; isFull: boolean; frames: Buffer };

/** Entries gather for this long, so that a busy agent costs each watcher few writes. */
const PACE_MS = 400;
const BATCH_ENTRIES = 1000;

/** The long texts are left to the trace route. */
const brief = ({ prompt, reasoning, output, ...entry }: TraceEntry) => ({
  ...entry,
  notable: isNotable(entry) || undefined,
});

export type LiveEntry = TraceEntry & { notable?: true };

/** Those who ask for the same key while it is being made get the same promise. */
function sharing<Value>(): (key: string, make: () => Promise<Value>) => Promise<Value> {
  const pending = new Map<string, Promise<Value>>();
  return (key, make) => {
    const made = pending.get(key) ?? make().finally(() => pending.delete(key));
    pending.set(key, made);
    return made;
  };
}

/**
 * An agent's watchers wake together, so those that keep up share each read and its bytes. Nothing is queued for one
 * that falls behind: once it can take more, it reads from the store where it left off.
 */
export function traceEndpoint(nexus: Runtime): Endpoint {
  const sharedPause = sharing<void>();
  const sharedRead = sharing<Batch>();

  async function read(name: string, after?: number): Promise<Batch> {
    const from = after === undefined ? {} : { after_id: after, limit: BATCH_ENTRIES };
    const { entries, last_id } = await nexus.call("agent.trace", { name, ...from });
    const frames = Buffer.from(entries.map((entry) => frame(brief(entry), "trace", entry.id)).join(""));
    return { last: last_id, isFull: entries.length === BATCH_ENTRIES, frames };
  }

  async function answer(exchange: Exchange): Promise<Response> {
    const name = exchange.req.param("name") as string;
    const seen = exchange.req.header("last-event-id") ?? exchange.req.query("after_id");
    let batch = await read(name, seen === undefined ? undefined : Number(seen));
    return streamEvents(exchange, async ({ signal, write, drained }) => {
      for (;;) {
        const { last, isFull, frames } = batch;
        if (frames.length > 0) write(frames);
        await drained();
        await (isFull ? sharedPause("", () => sleep(0)) : sharedPause(name, () => sleep(PACE_MS)));
        signal.throwIfAborted();
        batch = await sharedRead(`${name} ${last}`, () => read(name, last));
      }
    });
  }

  return {
    method: "GET",
    path: "/api/agents/:name/trace/stream",
    id: "agent.trace.stream",
    summary:
      "Stream the trace as `trace` events: after `Last-Event-ID` or `after_id`, or else from its last 200 entries.",
    input: { properties: { name: { type: "string" }, after_id: { type: "integer" } } },
    types: [EVENTS_TYPE],
    answer,
  };
}
