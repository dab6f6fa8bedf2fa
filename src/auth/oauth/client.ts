import { text } from "node:stream/consumers";
import * as oauth from "oauth4webapi";
import { NexusError } from "../../core/errors.ts";
import { protect } from "../../scrubber/scrub.ts";
import type { Issuer } from "../profiles.ts";
import type { Secret } from "../vault.ts";
import type { Transport } from "./transport.ts";

const REQUEST_MS = 30_000;
const MAX_BYTES = 256 * 1024;

/** Sends the library's requests through our egress, to these origins only. */
export const through = (transport: Transport, origins: string[], caller?: AbortSignal) => ({
  // A descriptor admits plain HTTP on loopback alone.
  [oauth.allowInsecureRequests]: true,
  async [oauth.customFetch](url: string, request: { headers: Record<string, string>; body?: URLSearchParams }) {
    const late = AbortSignal.timeout(REQUEST_MS);
    const signal = caller ? AbortSignal.any([caller, late]) : late;
    const sent = {
      url,
      headers: request.headers,
      body: request.body?.toString(),
      signal,
      origins,
      maxBytes: MAX_BYTES,
    };
    try {
      const { status, headers, body } = await transport(sent);
      return new Response(await text(body), { status, headers: { "content-type": headers["content-type"] ?? "" } });
    } catch (error) {
      caller?.throwIfAborted();
      throw late.aborted ? new NexusError("auth_timeout", "The sign-in server gave no answer. Try again.") : error;
    }
  },
});

const KNOWN_REFUSALS = ["access_denied", "expired_token", "invalid_client", "invalid_grant", "invalid_scope"];

/** The library's errors hold the server's reply, so only a standard code is passed on. */
export function signInFailure(error: unknown, remedy: string): Error {
  if (error instanceof NexusError || (error instanceof Error && error.name === "AbortError")) return error;
  const refused = error instanceof oauth.ResponseBodyError || error instanceof oauth.AuthorizationResponseError;
  const code = refused && KNOWN_REFUSALS.includes(error.error) ? ` (${error.error})` : "";
  const cause = refused ? `The sign-in was refused${code}.` : "The sign-in server's reply is not valid.";
  return new NexusError("auth_invalid", `${cause} ${remedy}`);
}

export function secretOf(tokens: oauth.TokenEndpointResponse, earlierRefreshToken?: string): Secret {
  const { access_token, refresh_token = earlierRefreshToken, expires_in } = tokens;
  protect(access_token);
  protect(refresh_token ?? "");
  return {
    access_token,
    refresh_token,
    expires_at: expires_in === undefined ? undefined : Date.now() / 1000 + expires_in,
  };
}

export async function refresh(issuer: Issuer, token: string, transport: Transport, remedy: string): Promise<Secret> {
  const { client_id, ...server } = issuer;
  const options = through(transport, [new URL(server.token_endpoint).origin]);
  protect(token);
  try {
    const response = await oauth.refreshTokenGrantRequest(server, { client_id }, oauth.None(), token, options);
    return secretOf(await oauth.processRefreshTokenResponse(server, { client_id }, response), token);
  } catch (error) {
    throw signInFailure(error, remedy);
  }
}
