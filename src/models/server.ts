import { type Host, service } from "../core/host.ts";
import { egressService } from "./egress.ts";
import { Gate } from "./gate.ts";
import { isLoopback } from "./origins.ts";
import { SeatFailure } from "./seat.ts";
import { type Remedies, StatusFailure } from "./status-failure.ts";
import { readText, type Send } from "./wire.ts";

export type Access = { secret: string; headers: Record<string, string> };

/** Where calls go, and how they are let in. */
export interface Server {
  origin: string;
  /** Asked for each call, so that no seat holds a credential. */
  access?(): Promise<Access>;
  remedies?: Remedies;
}

/** `secret` is the credential in use, for checking that it does not come back. */
export type Work<Result> = (send: Send, secret?: string) => Promise<Result>;

/** A call that has heard nothing yet. */
type Unheard = { sentAt: number; deadline: NodeJS.Timeout };
type Traffic = { gate: Gate; unheard: Set<Unheard> };

const trafficService = service(() => new Map<string, Traffic>());

function trafficTo(host: Host, origin: string): Traffic {
  const all = host.use(trafficService);
  const traffic = all.get(origin) ?? { gate: new Gate(), unheard: new Set() };
  all.set(origin, traffic);
  return traffic;
}

/** Calls sent this close together may reach a server in either order. */
const SAME_MOMENT_MS = 1000;
const HOLD_EVERY_MS = 100;

/**
 * A local server often answers one call at a time. While it answers an earlier call of ours, the clocks of those in
 * its queue start anew.
 */
async function* holdingClocks(body: AsyncIterable<Buffer>, call: Unheard, unheard: Set<Unheard>) {
  let due = 0;
  for await (const chunk of body) {
    if (Date.now() >= due) {
      due = Date.now() + HOLD_EVERY_MS;
      unheard.delete(call);
      for (const queued of unheard) if (call.sentAt < queued.sentAt + SAME_MOMENT_MS) queued.deadline.refresh();
    }
    yield chunk;
  }
}

/** One try at some work. One deadline covers it all, from connecting to the last byte. */
export async function callOnce<Result>(
  host: Host,
  { origin, access, remedies }: Server,
  seconds: number,
  caller: AbortSignal,
  work: Work<Result>,
): Promise<Result> {
  const granted = await access?.();
  const late = new AbortController();
  const call = { sentAt: Date.now(), deadline: setTimeout(() => late.abort(), seconds * 1000) };
  const signal = AbortSignal.any([caller, late.signal]);
  const { unheard } = trafficTo(host, origin);
  if (isLoopback(new URL(origin))) unheard.add(call);
  const send: Send = async (path, json) => {
    const { status, headers, body } = await host.use(egressService)({
      url: origin + path,
      headers: { "content-type": "application/json", ...granted?.headers },
      body: json && JSON.stringify(json),
      signal,
    });
    if (status >= 400) throw new StatusFailure(status, headers, await readText(body).catch(() => ""), remedies);
    return holdingClocks(body, call, unheard);
  };
  try {
    return await work(send, granted?.secret);
  } catch (error) {
    caller.throwIfAborted();
    if (!late.signal.aborted || error instanceof StatusFailure) throw error;
    throw new SeatFailure("timeout", `No whole reply came in ${seconds} s. Raise this seat's timeout_seconds.`);
  } finally {
    clearTimeout(call.deadline);
    unheard.delete(call);
  }
}

/** `callOnce`, in its turn at the endpoint. Neither that wait nor the one before a retry counts against the deadline. */
export const callServer: typeof callOnce = (host, server, seconds, signal, work) =>
  trafficTo(host, server.origin).gate.pass(signal, () => callOnce(host, server, seconds, signal, work));

const PROBE_SECONDS = 5;
const FRESH_MS = 60_000;
/** Asking again would only add to the wait. */
const LASTING = ["bad_reply", "timeout"];
const factsService = service(() => new Map<string, { until: number; found: Promise<unknown> }>());

/**
 * A fact about a server, asked once for all the seats that need it. A server that cannot say gives `undefined`; if it
 * is down, the real call reports that.
 */
export function probe<Fact>(host: Host, server: Server, name: string, ask: Work<Fact>): Promise<Fact | undefined> {
  const facts = host.use(factsService);
  const key = `${server.origin} ${name}`;
  const known = facts.get(key);
  if (known && known.until > Date.now()) return known.found as Promise<Fact | undefined>;
  // Shared, so no one caller's signal may end it.
  const found = callOnce(host, server, PROBE_SECONDS, new AbortController().signal, ask).catch((error) => {
    if (!(error instanceof SeatFailure && LASTING.includes(error.reason))) facts.delete(key);
    return undefined;
  });
  facts.set(key, { until: Date.now() + FRESH_MS, found });
  return found;
}
