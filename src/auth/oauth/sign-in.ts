import { setTimeout as sleep } from "node:timers/promises";
import * as oauth from "oauth4webapi";
import { invalid, NexusError } from "../../core/errors.ts";
import type { Host } from "../../core/host.ts";
import type { Origin } from "../manage.ts";
import { listenForReturn } from "./callback.ts";
import { secretOf, signInFailure, through } from "./client.ts";
import { readDescriptors } from "./descriptor.ts";
import type { Transport } from "./transport.ts";

export interface SignIn {
  adapterId: string;
  flow: "browser_pkce" | "device_code";
  transport: Transport;
  signal: AbortSignal;
  /** Sends the person to a page, with the code to type there if there is one. */
  show(url: string, userCode?: string): void;
}

interface Session extends Pick<SignIn, "signal" | "show"> {
  server: oauth.AuthorizationServer;
  client: oauth.Client;
  scope: Record<string, string>;
  options: ReturnType<typeof through>;
  /** The address, if the descriptor allows it. */
  allowed(url: string | undefined): string;
}

const PATIENCE_MINUTES = 10;
const SLOW_DOWN_SECONDS = 5;

async function inBrowser({ server, client, scope, options, allowed, signal, show }: Session) {
  const page = new URL(allowed(server.authorization_endpoint));
  const state = oauth.generateRandomState();
  const verifier = oauth.generateRandomCodeVerifier();
  const code_challenge = await oauth.calculatePKCECodeChallenge(verifier);
  const { redirectUri, returned, close } = await listenForReturn(state);
  try {
    const query = { response_type: "code", client_id: client.client_id, redirect_uri: redirectUri, state, ...scope };
    const proof = { code_challenge, code_challenge_method: "S256", prompt: "consent" };
    for (const [name, value] of Object.entries({ ...query, ...proof })) page.searchParams.set(name, value);
    show(page.href);
    const answer = oauth.validateAuthResponse(server, client, await returned(signal), state);
    const grant = [server, client, oauth.None(), answer, redirectUri, verifier, options] as const;
    return await oauth.processAuthorizationCodeResponse(
      server,
      client,
      await oauth.authorizationCodeGrantRequest(...grant),
    );
  } finally {
    close();
  }
}

async function onDevice({ server, client, scope, options, allowed, signal, show }: Session) {
  allowed(server.device_authorization_endpoint);
  const started = await oauth.deviceAuthorizationRequest(server, client, oauth.None(), scope, options);
  const device = await oauth.processDeviceAuthorizationResponse(server, client, started);
  show(allowed(device.verification_uri), device.user_code);
  for (let seconds = Math.max(1, device.interval ?? SLOW_DOWN_SECONDS); ; ) {
    await sleep(seconds * 1000, undefined, { signal });
    const response = await oauth.deviceCodeGrantRequest(server, client, oauth.None(), device.device_code, options);
    try {
      return await oauth.processDeviceCodeResponse(server, client, response);
    } catch (error) {
      const code = error instanceof oauth.ResponseBodyError && error.error;
      if (code === "slow_down") seconds += SLOW_DOWN_SECONDS;
      else if (code !== "authorization_pending") throw error;
    }
  }
}

async function discover(issuer: URL, options: Session["options"]): Promise<oauth.AuthorizationServer> {
  let response = await oauth.discoveryRequest(issuer, options);
  if (response.status === 404) response = await oauth.discoveryRequest(issuer, { ...options, algorithm: "oauth2" });
  return oauth.processDiscoveryResponse(issuer, response);
}

/** Signs a person in as the adapter's descriptor says. */
export async function signIn(
  host: Host,
  { adapterId, flow, transport, show, signal: caller }: SignIn,
): Promise<Origin> {
  const descriptor = readDescriptors(host).get(adapterId);
  const table = `[oauth.${adapterId}] in config.toml`;
  if (!descriptor)
    throw invalid(`${adapterId} has no sign-in of its own. Use --method api-key, or describe one as ${table}.`);
  const { issuer, client_id, scopes } = descriptor;
  const origins = [issuer, ...descriptor.origins].map((url) => new URL(url).origin);
  const allowed = (url: string | undefined): string => {
    if (!url) throw invalid("The sign-in server does not offer this method. Choose another with --method.");
    const { origin, href } = new URL(url);
    if (origins.includes(origin)) return href;
    throw invalid(`The sign-in server points to ${origin}. If you trust that, add it to origins under ${table}.`);
  };
  const late = AbortSignal.timeout(PATIENCE_MINUTES * 60_000);
  const signal = AbortSignal.any([caller, late]);
  const options = through(transport, origins, signal);
  try {
    const server = await discover(new URL(issuer), options);
    const token_endpoint = allowed(server.token_endpoint);
    const scope: Session["scope"] = scopes.length > 0 ? { scope: scopes.join(" ") } : {};
    const session = { server, client: { client_id }, scope, options, allowed, signal, show };
    const tokens = await (flow === "device_code" ? onDevice : inBrowser)(session);
    const { id_token_signing_alg_values_supported } = server;
    const kept = { client_id, issuer: server.issuer, token_endpoint, id_token_signing_alg_values_supported };
    return { flow, secret: secretOf(tokens), oauth: kept };
  } catch (error) {
    if (late.aborted)
      throw new NexusError("auth_timeout", `Nobody signed in within ${PATIENCE_MINUTES} minutes. Try again.`);
    throw signInFailure(error, `Try again, or check ${table}.`);
  }
}
