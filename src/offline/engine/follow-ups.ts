import { meaningfulStems } from "../reading/stems.ts";

/** What the next message may refer to. */
export type Thread = {
  /** The last file. */
  path?: string;
  /** The last number or quantity. */
  value?: string;
  rounded?: boolean;
  /** The last question that was answered from documents, and the answers given to it. */
  question?: string;
  given?: string[];
};

const VERBS: [RegExp, string][] = [
  [/^double (that|it)$/i, "$1 * 2"],
  [/^halve (that|it)$/i, "$1 / 2"],
  [/^multiply (?:(?:that|it) )?by (.+)/i, "that * ($1)"],
  [/^divide (?:(?:that|it) )?by (.+)/i, "that / ($1)"],
  [/^add (.+?)(?: to (?:that|it))?$/i, "that + $1"],
  [/^subtract (.+?)(?: from (?:that|it))?$/i, "that - ($1)"],
  [/^(?=[*/+^]|(?:times|plus|minus|divided by|squared|in|to)\b)/i, "that "],
];
const THAT = /\b(?:that|it|the (?:result|answer))\b/i;
const POINTS_BACK = /\b(?:he|she|it|they|him|her|them|his|its|their|that|this|there)\b/i;

/** A sum with the last result in the place of "that". */
export function withLastValue(message: string, { value }: Thread): string | undefined {
  if (!value) return undefined;
  const text = VERBS.reduce(
    (sum, [verb, form]) => sum.replace(verb, form),
    message.replace(/^(?:and|now|then) |[?.]$/gi, ""),
  );
  return THAT.test(text) ? text.replace(THAT, /^-[\d.]+$/.test(value) ? `(${value})` : value) : undefined;
}

/** A question that leans on the last one, with that one's subject added. */
export function withLastSubject(message: string, { question }: Thread): string | undefined {
  const leans = POINTS_BACK.test(message) || meaningfulStems(message).length === 0;
  // The last thing named, else all that was asked.
  const subject =
    /.*\b(?:the|my|our) ([^?]+)/i.exec(question ?? "")?.[1] ??
    question?.replace(/^.*?\b(?:who|what|when|where|why|which|how(?: many| much| long)?)\b|\?/gi, "");
  return leans && subject ? `${message.replace(/^and |\?/gi, "")} ${subject.trim()}`.slice(0, 500) : undefined;
}
