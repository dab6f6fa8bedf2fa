import { invalid } from "../../core/errors.ts";
import type { Environment } from "../../core/roots.ts";
import { isLoopback } from "../../models/origins.ts";
import { protect } from "../../scrubber/scrub.ts";

const SHAPE = /^(?:redis|valkey)(s?):(\/\/[^/?#]+(?:\/\d*)?)$/i;

/** Where a queue is. Prompts and replies cross it, so off this machine it must be encrypted. */
export function queueAddress(text: string, env: Environment) {
  const [, secure, rest] = SHAPE.exec(text.trim()) ?? [];
  // Read as a web address, which gives the host one spelling. The port is read apart, since 80 would vanish.
  if (!rest || !URL.canParse(`http:${rest}`) || /%(?![0-9a-f]{2})/i.test(rest))
    throw invalid("The queue is not a URL such as redis://127.0.0.1:6379 or rediss://HOST:6379. Correct it.");
  const url = new URL(`http:${rest}`);
  if (!secure && !isLoopback(url))
    throw invalid(`The queue at ${url.hostname} is not on this machine, so it needs TLS. Use rediss://.`);
  const password = decodeURIComponent(url.password) || env.NEXUS_QUEUE_PASSWORD || undefined;
  if (password) protect(password);
  return {
    host: url.hostname.replace(/^\[|\]$/g, ""),
    port: Number(new URL(`redis:${rest}`).port || 6379),
    db: Number(url.pathname.slice(1)),
    username: decodeURIComponent(url.username) || undefined,
    password,
    secure: Boolean(secure),
  };
}
