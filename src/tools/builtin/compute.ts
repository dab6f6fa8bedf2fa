import { hash as digest } from "node:crypto";
import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { Text } from "../../core/fields.ts";
import { compute } from "../compute/compute.ts";
import { safeTool } from "../tool.ts";

async function answer(question: string, example: string): Promise<string> {
  const computed = await compute(question, new Date());
  if (computed && "answer" in computed) return computed.answer;
  throw invalid(computed?.problem ?? `That could not be read. Write it like this: ${example}.`);
}

export const calculator = safeTool({
  name: "calculator",
  summary: "Work out arithmetic, a percentage or the days between two dates.",
  input: z.object({ expression: Text }),
  run: ({ expression }) => answer(expression, "(12 + 8) / 5"),
});

export const convert = safeTool({
  name: "convert",
  summary: 'Convert units, such as "5 miles to km".',
  input: z.object({ input: Text }),
  run: ({ input }) => answer(input, "5 miles to km"),
});

function decode(text: string, encoding: "base64" | "hex", form: RegExp): string {
  if (!form.test(text)) throw invalid(`That is not ${encoding}. Check that all of it was copied.`);
  return Buffer.from(text, encoding).toString();
}

const ACTIONS = {
  md5: (text: string) => digest("md5", text),
  sha1: (text: string) => digest("sha1", text),
  sha256: (text: string) => digest("sha256", text),
  sha512: (text: string) => digest("sha512", text),
  base64_encode: (text: string) => Buffer.from(text).toString("base64"),
  base64_decode: (text: string) => decode(text, "base64", /^[\w+/\s-]*={0,2}$/),
  hex_encode: (text: string) => Buffer.from(text).toString("hex"),
  hex_decode: (text: string) => decode(text, "hex", /^(?:[\da-f]{2})*$/i),
  url_encode: encodeURIComponent,
  url_decode: decodeURIComponent,
};

export const hash = safeTool({
  name: "hash",
  summary: "Hash, encode or decode a text.",
  input: z.object({ action: z.enum(Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]), input: z.string() }),
  run: ({ action, input }) => ACTIONS[action](input),
});
