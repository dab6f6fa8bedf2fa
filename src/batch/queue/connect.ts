import { isIP } from "node:net";
import { Redis } from "ioredis";
import { errorCode, NexusError } from "../../core/errors.ts";
import type { Host } from "../../core/host.ts";
import { queueAddress } from "./address.ts";

const RETRY_MS = 1000;

function refusal(where: string, cause: unknown): NexusError {
  const message =
    cause instanceof Error && /NOAUTH|WRONGPASS/.test(cause.message)
      ? `The queue at ${where} refused the login. Set NEXUS_QUEUE_PASSWORD to its password.`
      : `No queue could be reached at ${where} (${errorCode(cause) ?? "no reply"}). Start Valkey or Redis there, and check the URL and any certificate.`;
  return new NexusError("queue_unavailable", message);
}

/** An open connection. A first attempt is never repeated; with `reconnect`, a connection that breaks later is. */
export async function connect({ env }: Host, url: string, { reconnect }: { reconnect: boolean }): Promise<Redis> {
  const { secure, ...address } = queueAddress(url, env);
  let opened = false;
  let cause: unknown;
  const redis = new Redis({
    ...address,
    tls: secure ? { servername: isIP(address.host) ? undefined : address.host } : undefined,
    lazyConnect: true,
    disconnectTimeout: 100,
    maxRetriesPerRequest: null,
    retryStrategy: () => (opened && reconnect ? RETRY_MS : null),
  });
  redis.on("error", (error) => {
    cause ??= error;
  });
  // A server of another kind may accept the connection and then say nothing.
  const timer = setTimeout(() => redis.disconnect(), redis.options.connectTimeout);
  try {
    await redis.connect();
    await redis.ping();
  } catch (error) {
    redis.disconnect();
    throw refusal(`${address.host}:${address.port}`, cause ?? error);
  } finally {
    clearTimeout(timer);
  }
  opened = true;
  return redis;
}
