import { createHmac, randomBytes } from "node:crypto";
import { hostname, networkInterfaces } from "node:os";
import { getCookie, setCookie } from "hono/cookie";
import { invalid, NexusError } from "../../core/errors.ts";
import { isSameSecret } from "../../core/same-secret.ts";
import { protect } from "../../scrubber/scrub.ts";
import type { Exchange } from "./exchange.ts";

const COOKIE = "nexus_bridge";
const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

/** The start of the paths to which a browser sends the cookie. Routes are matched without it. */
export const DOOR = /^\/door-[0-9a-f]{32}(?=\/)/;

const newSecret = (): string => randomBytes(24).toString("hex");
const digest = (key: string, purpose: string): Buffer => createHmac("sha256", key).update(purpose).digest();

function ownNames(): string[] {
  const addresses = Object.values(networkInterfaces()).flatMap((each) => each ?? []);
  return [hostname(), `${hostname()}.local`, ...addresses.map(({ address }) => address)];
}

/** Who may speak to the Bridge. */
export class Access {
  readonly token: string;
  /** What the printed link carries. A token that the user chose outlives this run, so it is never printed. */
  readonly pass = newSecret();
  readonly #hosts: Set<string>;
  readonly #cookie: string;

  constructor({ token, hosts = [], public: isPublic }: { token?: string; hosts?: string[]; public?: boolean }) {
    if (token !== undefined && !/^[!-~]{16,}$/.test(token)) {
      throw invalid("NEXUS_BRIDGE_TOKEN must be 16 or more ASCII characters with no space. Change it, or unset it.");
    }
    const unfit = hosts.find((name) => !/^[\w.-]+$/.test(name));
    if (unfit !== undefined) throw invalid(`"${unfit}" is not a host name. Give one with no scheme, port or wildcard.`);
    this.token = token ?? this.pass;
    this.#cookie = digest(this.token, "cookie").toString("hex");
    this.#hosts = new Set([...LOOPBACK, ...hosts, ...(isPublic ? ownNames() : [])].map((name) => name.toLowerCase()));
    [this.token, this.pass, this.#cookie].forEach(protect);
  }

  /** A page of another site shows in the Origin, or in the Host if its name was pointed at this machine. */
  checkSite({ req }: Exchange): void {
    const host = req.header("host")?.toLowerCase() ?? "";
    if (!this.#hosts.has(host.replace(/:\d+$/, ""))) {
      throw new NexusError("foreign_host", "The Host is not this machine. Use 127.0.0.1, or serve with --allow-host.");
    }
    const origin = req.header("origin")?.toLowerCase();
    if (origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`) {
      throw new NexusError("foreign_origin", "A page of another origin may not call the Bridge. Use its own console.");
    }
  }

  checkToken(exchange: Exchange): void {
    const bearer = /^Bearer +(.+)$/i.exec(exchange.req.header("authorization") ?? "")?.[1];
    if (isSameSecret(bearer, this.token) || isSameSecret(getCookie(exchange, COOKIE), this.#cookie)) return;
    exchange.env.outgoing.setHeader("www-authenticate", "Bearer");
    throw new NexusError(
      "unauthorized",
      'The token is missing or wrong. Open the link that "nexus serve" printed, or send "Authorization: Bearer TOKEN".',
    );
  }

  /**
   * Answers the printed link. A browser sends a host's cookies to all of its ports, so this one is bound to a path that
   * no other server on this machine can guess.
   */
  admit(exchange: Exchange, given: string): Response {
    if (!isSameSecret(given, this.pass) && !isSameSecret(given, this.token)) return exchange.redirect("/", 303);
    const path = `/door-${digest(this.token, "door").toString("hex", 0, 16)}/`;
    setCookie(exchange, COOKIE, this.#cookie, { path, httpOnly: true, sameSite: "Strict" });
    return exchange.redirect(path, 303);
  }
}
