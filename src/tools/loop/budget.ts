import { plural, shorten } from "../../core/text.ts";
import type { Message } from "../../models/seat.ts";

export const DEFAULT_BUDGET = 8192;
const COMPRESS_AT = 0.75;
const ANSWER_AT = 0.85;
const COMPRESSED_CHARS = 200;

/** The lines kept from the start and from the end of a result that is over `most` lines long. */
const LINES = new Map([
  ["read", { most: 50, head: 25, tail: 15 }],
  ["grep", { most: 20, head: 20, tail: 0 }],
  ["glob", { most: 20, head: 20, tail: 0 }],
  ["ls", { most: 30, head: 30, tail: 0 }],
  ["tree", { most: 30, head: 30, tail: 0 }],
]);

/** A tool's result, cut down for a prompt. */
export function clip(tool: string, text: string): string {
  const rule = LINES.get(tool);
  // The end of a command's output says how it went.
  if (!rule) return text.length <= 2048 ? text : `${shorten(text, 1024)}\n${text.slice(-1023).toWellFormed()}`;
  const lines = text.split("\n").map((line) => shorten(line, 1000));
  if (lines.length <= rule.most) return lines.join("\n");
  const gap = `[${plural(lines.length - rule.head - rule.tail, "line")} left out]`;
  return [...lines.slice(0, rule.head), gap, ...lines.slice(lines.length - rule.tail)].join("\n");
}

const tokensOf = (messages: Message[]): number =>
  messages.reduce((sum, { content }) => sum + content.length / 4 + 4, 0);

/**
 * Keeps a prompt within its budget. Earlier turns, which come in pairs, are shortened and then dropped, oldest first.
 * `full` says that what cannot be dropped leaves no room for another tool's result.
 */
export function fitBudget(earlier: Message[], fixed: Message[], budget: number) {
  const room = COMPRESS_AT * budget - tokensOf(fixed);
  const kept = [...earlier];
  let size = tokensOf(kept);
  for (const [index, message] of earlier.entries()) {
    if (size <= room) break;
    const short = { ...message, content: shorten(message.content, COMPRESSED_CHARS) };
    size -= tokensOf([message]) - tokensOf([short]);
    kept[index] = short;
  }
  while (size > room && kept.length > 0) size -= tokensOf(kept.splice(0, 2));
  return { earlier: kept, full: tokensOf(fixed) > ANSWER_AT * budget };
}
