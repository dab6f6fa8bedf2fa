import type { Form } from "./ballot.ts";
import { offeredChoice } from "./choices.ts";

const NOUN = "(?:answer|verdict|choice|vote|disposition|decision|(?:correct|best|closest) (?:option|match))";
/** Words after which a reply states its choice: "the answer is", "Verdict:", a heading, "I vote", `\boxed{`. */
const STATEMENT = new RegExp(
  String.raw`\b${NOUN}\**(?: (?:is|would be)\b:?|:|(?<=^[#* ]{1,8}(?:\w+ )?${NOUN}\**)[ \t]*$)|\bI (?:vote|choose|pick)(?: for| to)?\b|(?=\\boxed\{)`,
  "gim",
);
const DOUBTED =
  /(?:\b(?:if|whether|unless|suppose|assum\w+)|(?:\bnot|n't) (?:think|believe|sure|say))\b[^.,:\n]{0,40}$/i;
const REFUSAL = /\b(?:cannot|can't|unable|sorry|not sure|don't know|do not know|not enough|would not)\b|[{}?]/i;
const LEADING_LETTER = /^(?:[Oo]ption )?(?:\(([A-Z])\)|([A-Z])(?=[.,:;)]|$| (?:because|since|as)\b| [-(]))/;
const SECOND_LETTER = /^(?:,| or| and|\/) ?\(?[A-Z]\)?(?![\w' ])|^ (?:or|and) \(?[A-Z]\b/;

/** The choice that opens a statement. Null means that it names a letter that was not offered, or two. */
function statedChoice(statement: string, form: Form): string | null | undefined {
  const boxed = /^[\s\\[($]{0,12}\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}/.exec(statement)?.[1];
  const line = boxed ?? statement.replace(/^[\s*:]+/, "").split("\n", 1)[0] ?? "";
  if (form.kind === "open") return offeredChoice(line.replace(/\*\*|\.\s*$/g, ""), form);
  const plain = line.replace(/\\text\{|[*`$"{}]/g, "").trim();
  const whole =
    offeredChoice(line, form) ??
    offeredChoice(plain.split(/[.,;:](?: |$)| because | since | [-–—] /, 1)[0] ?? "", form);
  const letter = form.kind === "choice" ? LEADING_LETTER.exec(plain) : null;
  if (!letter) return whole;
  if (SECOND_LETTER.test(plain.slice(letter[0].length))) return null;
  return whole ?? offeredChoice(letter[1] ?? letter[2] ?? "", form) ?? null;
}

/** A reply that is only the choice, or has it alone on its first or last line. */
function bareChoice(text: string, form: Form): string | undefined {
  const lines = text.split("\n").filter((line) => /\w/.test(line));
  if (form.kind === "open") {
    return lines.length === 1 && text.length <= 200 && !REFUSAL.test(text) ? offeredChoice(text, form) : undefined;
  }
  const named = lines.map((line) => offeredChoice(line.replace(/^#+/, ""), form));
  // Several different ones are a list of the options, not a vote.
  if (new Set(named.filter(Boolean)).size > 1) return undefined;
  const opening =
    form.kind === "proposition" ? /^\W{0,4}([A-Z_]{6,19})\W{0,2}(?:[.:,]| [-–—]| because)/.exec(text)?.[1] : undefined;
  return named.at(-1) ?? named[0] ?? offeredChoice(opening ?? "", form);
}

/** The last choice that a reply states in so many words. A choice that is only mentioned is no vote. */
export function choiceInProse(text: string, form: Form): string | undefined {
  for (const match of [...text.matchAll(STATEMENT)].slice(-50).reverse()) {
    if (DOUBTED.test(text.slice(Math.max(0, match.index - 60), match.index))) continue;
    const start = match.index + match[0].length;
    const choice = statedChoice(text.slice(start, start + 2000), form);
    if (choice !== undefined) return choice ?? undefined;
  }
  return bareChoice(text.trim(), form);
}
