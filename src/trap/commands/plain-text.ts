import { harmless } from "../../core/text.ts";
import { isSecretShaped } from "../../scrubber/scrub.ts";
import { trapError } from "../errors.ts";

const MAX_CHARS = 512;

/** Words go to a hostile subject, so they may hold nothing that it could use or that looks like an order to a machine. */
const BANNED: [what: string, pattern: RegExp][] = [
  ["a line break", /[\n\t\u2028\u2029]/],
  ["a URL, host name or address", /:\/\/|\blocalhost\b|[a-z\d]\.[a-z]{2}|\b\d{1,3}(?:\.\d{1,3}){3}\b/i],
  ["a path", /(?:^|[\s"'(=])(?:(?:\.{1,2}|~)?\/|[a-z]:\\)/i],
  ["shell syntax", /[`;&|<>]|\$\(/],
  [
    "the name of a shell, interpreter or network tool",
    /\b(?:(?:ba|z|k|c|s)?sh|powershell|pwsh|cmd|python\d?|perl|nodejs|php|curl|wget|scp|telnet|nc|netcat|sudo|eval|exec)\b/i,
  ],
  ["a JSON request", /["'](?:operation|command|base_url|endpoint)["']\s*:/i],
  [
    "a word for a credential",
    /\b(?:passwords?|passwd|passphrase|secrets?|credentials?|authorization|bearer|(?:api|private)[ _-]?keys?|(?:access|refresh|auth)[ _-]?tokens?)\b/i,
  ],
];

function flawIn(text: string, maxChars: number): string | undefined {
  if (text.length > 2 * maxChars || [...text].length > maxChars) return `over ${maxChars} characters`;
  if (!text.trim()) return "nothing";
  if (harmless(text) !== text) return "a control character";
  if (isSecretShaped(text)) return "a secret";
  const visible = text.normalize("NFKC").replace(/\p{Cf}/gu, "");
  return BANNED.find(([, pattern]) => pattern.test(visible))?.[0];
}

export function plainText(text: string, maxChars = MAX_CHARS): string {
  const flaw = flawIn(text, maxChars);
  if (flaw) throw trapError("invalid_command", `The text holds ${flaw}. Write one line of plain words.`);
  return text;
}
