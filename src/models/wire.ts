import { createParser } from "eventsource-parser";
import type * as z from "zod/mini";
import { SeatFailure, type SeatRequest } from "./seat.ts";
import type { Usage } from "./usage.ts";

export type Tokens = Pick<Usage, "input_tokens" | "cached_tokens" | "output_tokens">;

/** A stream that lacks its `end` has failed. Reasoning has no event: it is dropped where it is read. */
export type WireEvent =
  { type: "text"; delta: string } | { type: "end"; stop: "done" | "length" | "refusal"; tokens: Tokens };

/** Sends JSON (or a GET, without it) to a path of the seat's server, and gives the body of a successful response. */
export type Send = (path: string, json?: object) => Promise<AsyncIterable<Buffer>>;

/** One provider protocol. */
export interface Wire {
  stream(send: Send, request: SeatRequest): AsyncIterable<WireEvent>;
  window(send: Send): Promise<number | undefined>;
}

export const errorInStream = (): SeatFailure =>
  new SeatFailure(
    "stream_error",
    "The server reported an error in the middle of its reply. See its log, and try again.",
  );

/** Reads only the fields that the schema names. */
export function parseChunk<Schema extends z.ZodMiniType>(schema: Schema, text: string): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new SeatFailure(
      "bad_reply",
      "The server's reply is not in this adapter's protocol. Check the adapter and endpoint.",
    );
  }
}

export async function readText(body: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  for await (const chunk of body) chunks.push(chunk);
  return Buffer.concat(chunks).toString();
}

/** The data of each server-sent event. */
export async function* eventData(body: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const pending: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => pending.push(data) });
  const decoder = new TextDecoder();
  for await (const chunk of body) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    yield* pending.splice(0);
  }
}
