import { existsSync, readFileSync } from "node:fs";
import { parse, TomlError } from "smol-toml";
import type * as z from "zod/mini";
import { NexusError } from "./errors.ts";
import { parseFields } from "./fields.ts";
import type { Host } from "./host.ts";

/** The top-level keys. Any other is a slip, which would otherwise leave a setting off in silence. */
const KEYS = ["default_council", "councils", "seats", "oauth", "tools", "world"];

function parseToml(text: string): object {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split("\n")[0]?.replace("Invalid TOML document: ", "");
    const remedy = 'Correct that line, and put text in straight "quotes".';
    throw new NexusError("invalid_config", `config.toml, line ${error.line}: ${cause}. ${remedy}`);
  }
}

/** Reads config.toml through a schema. Each feature declares the keys that are its own. */
export function readConfig<Schema extends z.ZodMiniType>({ roots }: Host, schema: Schema): z.output<Schema> {
  const config = existsSync(roots.config) ? parseToml(new TextDecoder().decode(readFileSync(roots.config))) : {};
  const unknown = Object.keys(config).find((key) => !KEYS.includes(key));
  if (unknown !== undefined) {
    throw new NexusError("invalid_config", `config.toml has no setting "${unknown}". Use one of: ${KEYS.join(", ")}.`);
  }
  return parseFields(schema, config, { subject: "config.toml" });
}
