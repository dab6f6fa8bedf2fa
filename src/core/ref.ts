import { hash } from "node:crypto";
import { canonical } from "./canonical.ts";

/** The ref of a value whose canonical text is already in hand, and that text as UTF-8. */
export function refWithBytes(prefix: string, text: string): { ref: string; bytes: Buffer } {
  const hashed = Buffer.from(`${prefix}\0${text}`);
  return { ref: `${prefix}:${hash("sha256", hashed)}`, bytes: hashed.subarray(prefix.length + 1) };
}

export const refOfText = (prefix: string, text: string): string => refWithBytes(prefix, text).ref;

/** A content address: the same value has the same ref on every machine. */
export const ref = (prefix: string, value: unknown): string => refOfText(prefix, canonical(value));

export const isRef = (prefix: string, text: string): boolean =>
  text.startsWith(`${prefix}:`) && /^[0-9a-f]{64}$/.test(text.slice(prefix.length + 1));
