import type { Span } from "./matching.ts";

/** Names whose value is a secret. They also match as the end of a longer name, such as `DB_PASSWORD`. */
export const SECRET_NAME =
  "(?:pass(?:word|wd|phrase)|[_.-]pass|[_.;-]pwd|secret|token|(?:api|secret|access|private|account|signing|encryption)[_-]?key(?:_base)?)";

const QUOTED = String.raw`"(?:[^"\\\n]|\\.){1,4096}"|'[^'\n]{1,4096}'|\\"[^"\\\n]{1,4096}\\"`;
const BARE = String.raw`["'\x60]?(?:[^\s"'\x60,;&]|[,;&](?![\s"']|$|[\w .-]{1,40}[=:])){1,4096}`;
const TYPE_ANNOTATION = String.raw`(?::[ \t]*(?:str|string)[ \t]*(?==))?`;

/** `name = value` as code, YAML, JSON, query strings and .env files write it. */
export const ASSIGNMENT = new RegExp(
  String.raw`(?<lead>(?<name>${SECRET_NAME})(?:\\?["'])?\]?${TYPE_ANNOTATION}(?<operator>[ \t]{0,40}(?::=|=>|:|=(?!=))[ \t]{0,40}))(?<value>${QUOTED}|${BARE})`,
  "gi",
);

const PLACEHOLDER = /<REDACTED:\w+:\d+>/g;

/** A stand-in for a value: a variable, a template slot, a mask or one of our own placeholders. */
export const isStandIn = (value: string): boolean =>
  /^(?:\$[{(]|\$[A-Z_]+$|\$[a-z_]+$|\{\{|\{\w*\}$|%[(s]|%\w+%$|<[^<>]*>$|\d+>|[*.x…]+$)|<REDACTED:/.test(value);

export const KEYWORD =
  /^(?:str|string|text|bytes|int|integer|number|bool|boolean|true|false|null|nil|none|undefined|unknown|any|required|optional|await|new|yield|typeof|function|async|lambda|password|secret|token)$/i;
const CALL_OR_INDEX =
  /^[!&*(]*[A-Za-z_][A-Za-z_.:?]*\d{0,3}(?:\((?:$|[)\w.{[(*-])|\[(?:$|[\]\w])|<[A-Za-z])|^[[{(|>:/]+$|^\(\)|^:/;
const MEMBER = /^(?:this|self|process|os|env|req|request|config|settings|options|args|props|params|input|user)\??\./;
const IDENTIFIER = /^[A-Za-z_$][A-Za-z_$.?]*[)\]}]*$/;
const LONG_TOKEN = /^[\w.~+/=-]{12,}/;

function looksLikeCode(value: string, operator: string, after: string): boolean {
  if (KEYWORD.test(value.replace(/[)\]}>.?]+$/, "")) || CALL_OR_INDEX.test(value) || MEMBER.test(value)) return true;
  return operator !== "=" && IDENTIFIER.test(value) && (/^(?:[,;]| [}|?])/.test(after) || /[)\]}]$/.test(value));
}

/** Where the secret lies within an assigned value, or nothing if the value is code or an ordinary word. */
export function assignedSecret(match: RegExpExecArray): Span | undefined {
  const { lead = "", name = "", operator = "", value: written = "" } = match.groups ?? {};
  const quote = /^\\?["'`]/.exec(written)?.[0] ?? "";
  const closed = quote !== "" && written.length > quote.length && written.endsWith(quote);
  const value = written.slice(quote.length, closed ? -quote.length : undefined);
  const start = match.index + lead.length + quote.length;
  const after = match.input.slice(start + value.length, start + value.length + 2);
  const isPassword = /pass|pwd/i.test(name);
  // An earlier rule may have taken a key out of a password, whose other words are as secret.
  const rest = value.replace(PLACEHOLDER, "");
  if (closed && isPassword && rest !== value && !isStandIn(rest) && /[a-z0-9]{3}/i.test(rest))
    return [start, start + value.length];
  if (isStandIn(value)) return undefined;

  // People choose passwords, so any word may be one. Keys and tokens are generated, and look it.
  const chosen = isPassword || (operator === "=" && name === name.toUpperCase() && !/^\d+$/.test(value));
  const generated = LONG_TOKEN.test(value) || (/^\S{8,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value));
  const isSecret = closed
    ? generated || (chosen && !KEYWORD.test(value) && !/\bpassword\b/i.test(value))
    : !looksLikeCode(value, operator, after) &&
      (generated || (chosen && (operator === "=" || /^(?:$|[\r\n]| #)/.test(after) || /[^a-z.]/i.test(value))));
  return isSecret && value.length >= 3 ? [start, start + value.length] : undefined;
}
