import { createParser } from "eventsource-parser";
import * as z from "zod/mini";
import type { JsonObject } from "../core/json.ts";
import { type Message, SeatFailure } from "./seat.ts";
import type { Tokens } from "./usage.ts";

export type Stop = "done" | "length" | "refusal";

/** A stream that lacks its `end` has failed. Reasoning has no event: it is dropped where it is read. */
export type WireEvent = { type: "text"; delta: string } | { type: "end"; stop: Stop; tokens: Tokens };

export type Prompt = { messages: readonly Message[]; schema?: JsonObject; outputCap?: number };

/** Sends JSON (or a GET, without it) to a path of the seat's server, and gives the body of a successful response. */
export type Send = (path: string, json?: object) => Promise<AsyncIterable<Buffer>>;

/** One provider protocol. */
export type Wire = (send: Send, prompt: Prompt) => AsyncIterable<WireEvent>;

export const Count = z.nullish(z.number());
export const Words = z.nullish(z.string());

export const UNKNOWN_TOKENS: Tokens = { input_tokens: null, cached_tokens: null, output_tokens: null };

/** For protocols that keep the instructions apart from the turns. */
export const splitSystem = (messages: readonly Message[]): { system: string | undefined; turns: Message[] } => ({
  system: messages.flatMap(({ role, content }) => (role === "system" ? content : [])).join("\n\n") || undefined,
  turns: messages.filter(({ role }) => role !== "system"),
});

/** For protocols that take a single text. */
export const asTranscript = (messages: readonly Message[]): string =>
  messages.map(({ role, content }) => `[${role}]\n${content}`).join("\n\n");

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

export const readJson = async <Schema extends z.ZodMiniType>(
  schema: Schema,
  body: Promise<AsyncIterable<Buffer>>,
): Promise<z.output<Schema>> => parseChunk(schema, await readText(await body));

/** The data of each server-sent event. */
export async function* eventData(body: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const pending: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => data && pending.push(data) });
  const decoder = new TextDecoder();
  for await (const chunk of body) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    yield* pending.splice(0);
  }
}
