import { isJsonObject, type Json, type JsonObject } from "../../core/json.ts";
import { oneLine, shorten } from "../../core/text.ts";
import { splitObjects } from "../../council/ballots/loose-json.ts";
import type { Proposal } from "../substrate/index.ts";
import { parseRpp } from "./rpp.ts";

const GROUNDS = ["evidence", "success", "cost", "confidence", "memory", "source", "notes", "override"];
const ACTION_KEYS = ["action", "tool", "name"];
const INPUT_KEYS = ["input", "arguments", "args", "parameters"];

export type Reading = { proposal: Proposal; blocks: number } | { problem: string };

function groundsOf(fields: [string, unknown][]): Proposal["grounds"] {
  const stated = fields
    .filter(([key, value]) => GROUNDS.includes(key.toLowerCase()) && value !== null && value !== false)
    .map(([key, value]) => [key.toLowerCase(), oneLine(typeof value === "string" ? value : JSON.stringify(value))]);
  return Object.fromEntries(stated.flatMap(([key, value]) => (value ? [[key, shorten(value, 1000)]] : [])));
}

/** A provider's strict mode makes a model write null for whatever it leaves out. */
const withoutNulls = (fields: [string, Json][]): JsonObject =>
  Object.fromEntries(fields.filter(([, value]) => value !== null));

function fromJson(object: JsonObject, text: string): Proposal | undefined {
  const step = isJsonObject(object.step) ? object.step : object;
  const actionKey = ACTION_KEYS.find((key) => typeof step[key] === "string");
  if (!actionKey) return undefined;
  const given = INPUT_KEYS.map((key) => step[key]).find((value) => value !== undefined);
  const nested = typeof given === "string" ? (splitObjects(given).objects[0] as JsonObject | undefined) : given;
  const fields = isJsonObject(nested)
    ? Object.entries(nested)
    : Object.entries(step).filter(([key]) => ![actionKey, ...GROUNDS, ...INPUT_KEYS].includes(key));
  const action = shorten(oneLine(String(step[actionKey])), 128);
  return { action, input: withoutNulls(fields), grounds: groundsOf(Object.entries(object)), text };
}

/** The action in a reply, which is R++ or JSON. If a reply holds several JSON actions, only the first is next. */
export function readProposal(text: string): Reading {
  const { blocks, valid, diagnostics } = parseRpp(text);
  const named = (keyword: string) => blocks.filter((block) => block.keyword === keyword);
  const output = named("TARGET")[0]?.entries.output;
  if (valid && output !== undefined) {
    const lines = named("BEHAVIOR").flatMap((block) => block.lines);
    const fields = lines.map((line): [string, string] => [line.split(":", 1)[0] ?? "", line.replace(/^[^:]*:?/, "")]);
    const action = shorten(oneLine(String(output)), 128);
    const proposal = { action, input: named("TOKENS")[0]?.entries ?? {}, grounds: groundsOf(fields), text };
    return { proposal, blocks: blocks.length };
  }
  // JSON inside broken R++ is some file's content, not a decision.
  const [fault] = diagnostics;
  if (output !== undefined && fault) return { problem: `Line ${fault.line}: ${fault.message}` };
  for (const object of splitObjects(text).objects) {
    const proposal = fromJson(object as JsonObject, text);
    if (proposal) return { proposal, blocks: 1 };
  }
  return { problem: "It held no well-formed JSON object with an action." };
}
