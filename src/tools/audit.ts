import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import type { JsonObject } from "../core/json.ts";
import { MIB } from "../core/limits.ts";
import type { Roots } from "../core/roots.ts";
import { shorten } from "../core/text.ts";
import { scrubJson } from "../scrubber/scrub-json.ts";

type Decision = {
  caller: string;
  command: string;
  args: object;
  exit_code: number | null;
  duration_ns: number;
  status: string;
};

const ROTATE_BYTES = 10 * MIB;
const VALUE_CHARS = 2000;

const auditPath = ({ home }: Roots): string => join(home, "audit.jsonl");

/** Appends one scrubbed line for one decision. */
export function audit(roots: Roots, decision: Decision): void {
  const path = auditPath(roots);
  mkdirSync(roots.home, { recursive: true, mode: 0o700 });
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > ROTATE_BYTES) renameSync(path, `${path}.1`);
  const { value } = scrubJson({ version: 1, timestamp: new Date().toISOString(), ...decision } as JsonObject);
  const line = JSON.stringify(value, (_, item) => (typeof item === "string" ? shorten(item, VALUE_CHARS) : item));
  appendFileSync(path, `${line}\n`, { mode: 0o600 });
}
