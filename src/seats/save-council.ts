import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse } from "smol-toml";
import { NexusError } from "../core/errors.ts";
import type { Context } from "../core/operation.ts";
import { withLock } from "../store/lock.ts";
import { readSeatConfig } from "./config.ts";

export type SavedCouncil = { name: string; seats: string[]; make_default?: boolean };

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;

function withSeats(text: string, { name, seats }: SavedCouncil): string {
  const line = `seats = [${seats.map((seat) => JSON.stringify(seat)).join(", ")}]`;
  const header = String.raw`^[ \t]*\[\s*councils\s*\.\s*["']?${name}["']?\s*\][^]*?^[ \t]*`;
  const old = new RegExp(String.raw`(${header})seats\s*=\s*\[(?:${STRING}|#.*$|[\s,])*\]`, "m");
  if (old.test(text)) return text.replace(old, (_, before: string) => before + line);
  return `${text.trimEnd()}\n\n[councils.${name}]\n${line}\n`.trimStart();
}

function withDefault(text: string, name: string): string {
  const line = `default_council = "${name}"`;
  const old = new RegExp(String.raw`^[ \t]*default_council\s*=\s*(?:${STRING})`, "m");
  return old.test(text) ? text.replace(old, line) : `${line}\n\n${text}`;
}

function saysExactly(text: string, wanted: object): boolean {
  try {
    return isDeepStrictEqual(structuredClone(parse(text)), structuredClone(wanted));
  } catch {
    return false;
  }
}

/** Edits config.toml as text, so that its owner's comments and order stay, and writes only if nothing else changed. */
export async function saveCouncil(context: Context, council: SavedCouncil) {
  const { name, seats } = council;
  const path = context.roots.config;
  const { default: writeAtomically } = await import("write-file-atomic");
  return withLock(join(context.roots.home, "locks", "config"), context.signal, async () => {
    const { councils, default_council } = readSeatConfig(context);
    const before = existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : "";
    const is_default = council.make_default ?? (default_council ?? name) === name;
    const edited = withSeats(before, council);
    const after = is_default ? withDefault(edited, name) : edited;

    const old = parse(before) as { councils?: Record<string, object> };
    const wanted = {
      ...old,
      ...(is_default && { default_council: name }),
      councils: { ...old.councils, [name]: { ...old.councils?.[name], seats } },
    };
    if (!saysExactly(after, wanted)) {
      const cause = "config.toml lists its councils in a form that cannot be edited safely.";
      throw new NexusError("invalid_config", `${cause} Give each a [councils.NAME] table, or add this one by hand.`);
    }
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    await writeAtomically(path, after);
    return { name, seats, is_default: is_default || default_council === name, replaced: Object.hasOwn(councils, name) };
  });
}
