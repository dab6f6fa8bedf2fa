import * as z from "zod/mini";
import { readConfig } from "../core/config.ts";
import { Text } from "../core/fields.ts";
import type { Host } from "../core/host.ts";

const Config = z.object({
  default_council: z.optional(Text),
  councils: z._default(z.record(z.string(), z.strictObject({ seats: z.array(Text).check(z.minLength(1)) })), {}),
  /** Member fields for a seat name, such as `timeout_seconds`. */
  seats: z._default(z.record(z.string(), z.looseObject({})), {}),
});

export const readSeatConfig = (host: Host): z.output<typeof Config> => readConfig(host, Config);
