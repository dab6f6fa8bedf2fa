// Secrets that only their surroundings give away: a cookie, a signed address, a sentence.
import { isStandIn, KEYWORD } from "./assignments.ts";
import type { Span } from "./matching.ts";
import { DESCRIPTION } from "./pairs.ts";

const spanOf = (match: RegExpExecArray, length: number): Span => {
  const start = match.index + (match.groups?.lead ?? "").length;
  return [start, start + length];
};

const isGenerated = (value: string): boolean => /^[\w.%~+/=|:-]{16,}$/.test(value) && /\d/.test(value);

const PAIR = String.raw`[\w.$-]{1,128}=(?:"[^\s";]{1,4096}"|[^\s"'\x60;\\]{0,4096})`;
const ATTRIBUTE = "(?:path|domain|expires|max-age|samesite)=";

export const COOKIES = new RegExp(
  String.raw`(?<lead>cookie(?:\\?["'])?(?:: ?| ?= ?| )(?:\\?["'])?)(?<value>${PAIR}(?:; ?(?!${ATTRIBUTE})${PAIR}){0,200})`,
  "gi",
);

/** The whole list goes if any one cookie could be a session's. */
export function sessionCookies(match: RegExpExecArray): Span | undefined {
  const list = match.groups?.value ?? "";
  const values = list.split(";").map((pair) => pair.slice(pair.indexOf("=") + 1).replaceAll('"', ""));
  return values.some(isGenerated) ? spanOf(match, list.length) : undefined;
}

export const SIGNING_PARAMETER = "(?:key|sig|(?:x-(?:amz|goog)-)?signature|code|auth|sid|session_?id)";

/** One run of letters and digits must be long, so that a slug or a path under such a name stays. */
export const SIGNED_QUERY = new RegExp(
  String.raw`=(?<=[?&;]${SIGNING_PARAMETER}=)(?=[\w%+/=-]{0,256}?(?=[a-z]{0,64}\d)[a-z0-9]{12})(?<value>[\w%+/=-]{16,})(?![\w%+/=-]|\.[a-z])`,
  "gi",
);

export const STATEMENT =
  /(?<lead>(?<name>pass(?:word|phrase)|token|(?:api|access|secret) key)(?: (?:for|of|on|to)(?: \S{1,64}){1,3}?)? (?:is|was)(?: now)?:? )(?<value>["“][^"”\n]{3,256}["”]|['`][^\s'`]{3,256}['`]|\S{6,256})/gi;

/** What "the password is …" goes on to, unless that is an ordinary word. */
export function statedSecret(match: RegExpExecArray): Span | undefined {
  const { name = "", value: written = "" } = match.groups ?? {};
  const quoted = /^["“'`].*["”'`]$/.test(written);
  const value = quoted ? written.slice(1, -1) : written.replace(/[.,;:?)"']{1,8}$/, "");
  if (isStandIn(value) || KEYWORD.test(value) || DESCRIPTION.test(value)) return undefined;
  const chosen =
    (quoted && !written.startsWith("`")) || /[a-z].*\d|\d.*[a-z]|^\d{6,}$|[a-z][!@#$%^&]+[a-z]/i.test(value);
  if (!(/^pass/i.test(name) ? chosen : isGenerated(value))) return undefined;
  const [start, end] = spanOf(match, value.length);
  return quoted ? [start + 1, end + 1] : [start, end];
}
