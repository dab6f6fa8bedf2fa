import { oneLine } from "../../core/text.ts";
import { ABSTAIN, letterOf } from "../../models/task.ts";
import { DISPOSITIONS, type Form } from "./ballot.ts";

/** Without the emphasis, LaTeX and full stop that models wrap around a choice. */
const unwrapped = (text: string): string =>
  oneLine(
    text
      .slice(0, 4000)
      .replace(/\\(?:boxed|text\w{0,2}|math\w{2})\{([^{}]*)\}/g, "$1")
      .replace(/\\[()[\]]|\*\*/g, " "),
  ).replace(/^[$`*_"' ]+|[$`*_"'. ]{1,20}$/g, "");

const SYNONYMS: Record<string, string> = { ACCEPTED: "ACCEPT", REJECTED: "REJECT", UNDETERMINED: ABSTAIN, ABSTAIN };

function disposition(text: string): string | undefined {
  const word = unwrapped(text).toUpperCase().replace(/[ -]/g, "_");
  return DISPOSITIONS.includes(word) ? word : Object.hasOwn(SYNONYMS, word) ? SYNONYMS[word] : undefined;
}

function option(text: string, options: string[]): string | undefined {
  const stated = unwrapped(text);
  const byLetter = (letter = ""): string | undefined =>
    options.find((_, index) => letterOf(index) === letter.toUpperCase());
  const byText = (words: string): string | undefined =>
    options.find((offered) => offered === words) ??
    options.find(
      (offered) => unwrapped(offered).toLowerCase() === unwrapped(words).toLowerCase() && unwrapped(words) !== "",
    );
  const alone = /^(?:option |choice |candidate )?[([]?([a-z]{1,2})[)\]]?$/i.exec(stated);
  const found = byLetter(alone?.[1]) ?? byText(text.trim());
  if (found) return found;
  // A letter and then words: they must not name two different options.
  const [, letter, words = ""] = /^(?:[Oo]ption )?\(?([A-Z])(?:[).:]| -) (.+)/.exec(stated) ?? [];
  return (byText(words) ?? byLetter(letter)) === byLetter(letter) ? byLetter(letter) : undefined;
}

/** What a stated choice means on this form, if it is one that was offered. */
export function offeredChoice(text: string, { kind, options }: Form): string | undefined {
  if (kind === "proposition") return disposition(text);
  const offered = kind === "choice" ? option(text, options) : undefined;
  if (!offered && disposition(text) === ABSTAIN) return ABSTAIN;
  return kind === "choice" ? offered : text.replace(/\s*\n\s*/g, " ").trim() || undefined;
}
