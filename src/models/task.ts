/** Evidence as seats see it: a whole document, or a passage that starts at `line`. */
export type Excerpt = { ref: string; name: string; text: string; line: number };

export type QuestionKind = "proposition" | "choice" | "open";

/** What a prompt asks for, as data. Seats with no model read this in place of the prompt, and reply as a model would. */
export type Task =
  | { type: "chat"; message: string; evidence: Excerpt[] }
  | { type: "phase"; phase: string; attempt: string; question: string; evidence: Excerpt[] }
  | { type: "ballot"; kind: QuestionKind; question: string; options: string[]; evidence: Excerpt[] }
  | { type: "endorse"; question: string; candidates: string[]; evidence: Excerpt[] }
  /** Reply with one of these, word for word. */
  | { type: "pick"; choices: string[] }
  /** Work that needs a model. A seat without one replies with `blank`. */
  | { type: "form"; blank: string };

export const ABSTAIN = "UNDERDETERMINED";

export const letterOf = (index: number): string =>
  (index < 26 ? "" : letterOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
