import { isJsonObject } from "../core/json.ts";
import { fence } from "../evidence/fence.ts";
import type { Message } from "../models/seat.ts";
import { clip } from "../tools/loop/budget.ts";
import type { Call, Step } from "../tools/loop/step.ts";
import type { Tool } from "../tools/tool.ts";

const CALL_START = /\{\s*"(?:tool|name)"\s*:/;
const MAX_CLOSERS_TRIED = 50;

function signature(tool: Tool): string {
  const { properties = {}, required = [] } = tool.parameters() as {
    properties?: Record<string, { enum?: string[] }>;
    required?: string[];
  };
  const args = Object.entries(properties).map(
    ([name, schema]) =>
      `${name}${required.includes(name) ? "" : "?"}${schema.enum ? `: ${schema.enum.join("|")}` : ""}`,
  );
  return `${tool.name}(${args.join(", ")}): ${tool.summary}`;
}

/** Calls are plain text, so that any model behind any adapter can make one. */
export const toolInstructions = (tools: Tool[]): string =>
  [
    "You work in the user's project folder, and have these tools:",
    ...tools.map(signature),
    "",
    'To use one, reply with only a JSON object, such as {"tool": "read", "args": {"path": "README.md"}}',
    "You then get its result. Never guess what a file holds. When you know the answer, give it in plain words.",
  ].join("\n");

/** A small model forgets the form unless it comes last. */
export const REMINDER = '(If you need a tool for this, reply with only {"tool": NAME, "args": {…}}.)';

/** Whether a growing reply is, so far, words for the user. */
export const isProse = (text: string): boolean =>
  !/^\s*(?:\{|```(?:json)?\s*(?:\{|$))/.test(text) && !CALL_START.test(text);

/** The first call in a reply, with or without a code fence or words around it. */
export function readCall(text: string, tools: Tool[]): Call | undefined {
  const start = text.search(CALL_START);
  let end = start;
  for (let tried = 0; end !== -1 && tried < MAX_CLOSERS_TRIED; tried += 1) {
    end = text.indexOf("}", tried < MAX_CLOSERS_TRIED - 1 ? end + 1 : text.lastIndexOf("}"));
    try {
      const { tool, name, args, arguments: other, ...rest } = JSON.parse(text.slice(start, end + 1));
      // Any JSON may have a "name", so that counts only beside arguments for a real tool.
      if (tool === undefined && !((args ?? other) && tools.some((each) => each.name === name))) return undefined;
      return { tool: String(tool ?? name), args: [args, other].find(isJsonObject) ?? rest };
    } catch {}
  }
  return undefined;
}

export const stepMessages = ({ tool, args, status, text }: Step): Message[] => [
  { role: "assistant", content: JSON.stringify({ tool, args }) },
  { role: "user", content: fence("evidence", `tool="${tool}" status="${status}"`, clip(tool, text) || "(nothing)") },
];
