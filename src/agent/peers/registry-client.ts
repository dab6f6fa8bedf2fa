import { json } from "node:stream/consumers";
import * as z from "zod/mini";
import { NexusError, toNexusError } from "../../core/errors.ts";
import type { Host } from "../../core/host.ts";
import { MIB } from "../../core/limits.ts";
import type { Context } from "../../core/operation.ts";
import { egressService } from "../../models/egress.ts";
import { isLoopback } from "../../models/origins.ts";
import { protect } from "../../scrubber/scrub.ts";
import { Card } from "./invite.ts";
import { heardOf } from "./links.ts";

const CALL_MS = 5000;
export const HEARTBEAT_MS = 30_000;

export const RegistryUrl = z.url({ protocol: /^https?$/, error: "must be an http or https URL" });

/** With a body it is a POST. */
export async function callRegistry(
  host: Host,
  registry: string,
  path: string,
  body?: object,
  token?: string,
): Promise<unknown> {
  const url = new URL(registry.replace(/\/+$/, "") + path);
  const response = await host.use(egressService)({
    url: url.href,
    headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(CALL_MS),
    origins: [url.origin],
    maxBytes: MIB,
  });
  const answer = await json(response.body).catch(() => undefined);
  if (response.status < 300) return answer;
  throw new NexusError(
    "registry_refused",
    `The registry at ${url.origin} answered ${response.status}. Check its address and token.`,
  );
}

const Listing = z.object({ entries: z.array(z.catch(z.nullable(Card), null)) });

/** Registers, then keeps the entry and the list of peers fresh. A registry that is down never stops an agent. */
export async function stayRegistered(context: Context, registry: string, card: Card): Promise<() => Promise<void>> {
  // The Bridge's token is for the Bridge, so it never leaves this machine.
  const token = isLoopback(new URL(registry)) ? context.env.NEXUS_BRIDGE_TOKEN : undefined;
  if (token) protect(token);
  const call = (path: string, body?: object) => callRegistry(context, registry, `/v1/${path}`, body, token);
  const id = { lattice_id: card.lattice_id };

  async function refresh(first: boolean): Promise<void> {
    await (first ? call("register", card) : call("heartbeat", id).catch(() => call("register", card)));
    const { entries } = z.parse(Listing, await call("peers"));
    context.use(heardOf).set(card.name, entries.filter((entry) => entry !== null).slice(0, 20));
  }

  await refresh(true).catch((error) => context.warn(toNexusError(error).message));
  const timer = setInterval(() => refresh(false).catch(() => {}), HEARTBEAT_MS);
  return async () => {
    clearInterval(timer);
    await call("withdraw", id).catch(() => {});
  };
}
