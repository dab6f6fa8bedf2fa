import * as z from "zod/mini";
import { readConfig } from "../../core/config.ts";
import { Text } from "../../core/fields.ts";
import type { Host } from "../../core/host.ts";

const SafeUrl = z
  .string()
  .check(
    z.refine(
      (url) =>
        URL.canParse(url) &&
        /^(?:https:\/\/[^/]+|http:\/\/(?:127\.0\.0\.1|localhost)(?::\d+)?)$/.test(new URL(url).origin),
      "must be an https:// address, or an http:// one on 127.0.0.1",
    ),
  );

const Descriptor = z.strictObject({
  issuer: SafeUrl,
  client_id: Text,
  scopes: z._default(z.array(Text), []),
  /** Where the issuer's endpoints and pages may be, besides its own origin. */
  origins: z._default(z.array(SafeUrl), []),
});

export type Descriptor = z.output<typeof Descriptor>;

const Config = z.object({ oauth: z._default(z.record(z.string(), Descriptor), {}) });

/** By adapter. None is built in: a provider signs in only the clients that have been registered with it. */
export const readDescriptors = (host: Host): Map<string, Descriptor> =>
  new Map(Object.entries(readConfig(host, Config).oauth));
