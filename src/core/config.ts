import { existsSync, readFileSync } from "node:fs";
import { parse, TomlError } from "smol-toml";
import type * as z from "zod/mini";
import { NexusError } from "./errors.ts";
import { parseFields } from "./fields.ts";
import type { Host } from "./host.ts";

/** Reads config.toml through a schema. Each feature declares the keys that are its own, and ignores the rest. */
export function readConfig<Schema extends z.ZodMiniType>({ roots }: Host, schema: Schema): z.output<Schema> {
  const text = existsSync(roots.config) ? new TextDecoder().decode(readFileSync(roots.config)) : "";
  try {
    return parseFields(schema, parse(text), { subject: "config.toml" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [cause] = error.message.split("\n");
    throw new NexusError("invalid_config", `config.toml, line ${error.line}: ${cause}. Correct that line.`);
  }
}
