// A name and a value that are not written as `password = value`. Much that is no secret looks so, so the value must
// look like one too.
import { isStandIn, SECRET_NAME } from "./assignments.ts";
import type { Span } from "./matching.ts";

const Q = String.raw`\\?["'\x60]`;

/** An argument, a fallback, a setter, an attribute, a table's cell, a bold label, or only a space. */
const BESIDE = String.raw`(?:${Q}, ?${Q}|(?:${Q}[)\]])? (?:\|\||\?\?|or) ${Q}|\(${Q}|(?:${Q})?,? ?(?:${Q})?value(?:${Q})?[:=] ?${Q}| \| |:?\*\*:? (?:${Q})?| (?:${Q})?)`;
const ASSIGNED = `(?:${Q})? ?[:=] ?(?:${Q})?(?:base64:)?`;
/** On the next line: an environment's entry, a variable's default, or a YAML block. */
const BELOW = String.raw`(?:(?:${Q})?(?:,| \{)?\r?\n[ \t]{0,40}(?:${Q})?(?:value|default)(?:${Q})? {0,20}[:=] (?:${Q})?|: [|>]-?\r?\n[ \t]{1,40})`;
/** These often name something harmless, such as `cache_key`. */
const VAGUE_NAME = String.raw`(?:[\w.-](?<!pub(?:lic)?[_.-]?)key(?:-data)?|psk|passcode|credentials?|[_"]auth)`;
const WITH_DIGIT = String.raw`(?=[^\s"'\x60]{0,64}\d)`;
const VALUE = String.raw`${WITH_DIGIT}(?<value>[^\s"'\x60\\,;<>()[\]{}]{6,4096})`;

export const hintsAfterName = (rest: string): string[] =>
  ["ass(?:word|wd|phrase)?", "k(?:(?<=tok)en|ey)", "c(?<=sec)ret"].map((endOfName) => endOfName + rest);

export const BESIDE_HINTS = [
  ...hintsAfterName(BESIDE + WITH_DIGIT),
  ...[":", "="].map((sign) => `${sign}(?<=${VAGUE_NAME}(?:${Q})? ?.) ?(?:${Q})?${WITH_DIGIT}`),
];
export const BESIDE_NAME = new RegExp(
  `(?:(?<name>${SECRET_NAME}|requirepass)${BESIDE}|${VAGUE_NAME}${ASSIGNED})${VALUE}`,
  "gi",
);

export const BELOW_HINTS = hintsAfterName(BELOW + WITH_DIGIT);
export const BELOW_NAME = new RegExp(`(?<name>${SECRET_NAME})${BELOW}${VALUE}`, "gi");

/** Such as "password sha256-hashed", "token 12-character" and `auth.token_v2`. */
export const DESCRIPTION =
  /^(?:base|sha|utf|argon|md|pbkdf|aes|oauth|rfc)-?\d|^\d+[a-z-]*-[a-z]+$|^[a-z_]+\.[a-z_]+|:\/\/|\(\)/i;

/** Letters and digits that take turns, as those of a name such as `userProfileCacheV2` do not. */
export const isRandom = (value: string): boolean =>
  (value.match(/[a-z0-9+/]{16,}/gi) ?? []).some((run) => /\d[a-z]+\d/i.test(run));

export function pairedSecret(match: RegExpExecArray): Span | undefined {
  const { name = "", value: written = "" } = match.groups ?? {};
  const value = written.replace(/[.:?]{1,8}$/, "");
  if (isStandIn(value) || DESCRIPTION.test(value)) return undefined;
  const isChosen = /pass|pwd/i.test(name) && /^(?=.*[a-z])(?=.*\d)[^=/-][^=/]{5,}$/i.test(value);
  const start = match.index + match[0].length - written.length;
  return isChosen || isRandom(value) ? [start, start + value.length] : undefined;
}
