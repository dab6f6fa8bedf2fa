import { onTestFinished, vi } from "vitest";
import { startServer } from "../../testing/model-server.ts";

/** A real OpenID provider on loopback, with one public client and tokens that are stale on arrival. */
export async function startIssuer() {
  // It warns of each development default.
  const muted = ["warn", "info"].map((level) => vi.spyOn(console, level).mockImplementation(() => {}));
  onTestFinished(() => {
    for (const spy of muted) spy.mockRestore();
  });
  const { default: Provider } = await import("oidc-provider");
  let handle;
  const issuer = await startServer((request, response) => handle(request, response));
  const client = {
    client_id: "nexus",
    application_type: "native",
    token_endpoint_auth_method: "none",
    redirect_uris: ["http://127.0.0.1/callback"],
    grant_types: ["authorization_code", "refresh_token", "urn:ietf:params:oauth:grant-type:device_code"],
  };
  const lives = {
    AccessToken: 20,
    IdToken: 60,
    RefreshToken: 60,
    DeviceCode: 60,
    Grant: 60,
    Interaction: 60,
    Session: 60,
  };
  const provider = new Provider(issuer, { clients: [client], features: { deviceFlow: { enabled: true } }, ttl: lives });
  // At the default of five seconds, a test of the device flow would only wait.
  provider.use(async (context, next) => {
    await next();
    if (context.body?.device_code) context.body.interval = 1;
  });
  const grants = [];
  provider.on("grant.success", ({ oidc, body }) => grants.push({ type: oidc.params.grant_type, ...body }));
  handle = provider.callback();
  return { issuer, grants, isValid: async (token) => Boolean(await provider.AccessToken.find(token)) };
}

/** A person at a browser: follows redirects and submits each form, with these values for its empty fields. */
export async function browse(start, values = {}, { refuse = false } = {}) {
  const cookies = new Map();
  let next = { url: start };
  for (let step = 0; step < 20; step += 1) {
    const headers = { cookie: [...cookies.values()].join("; ") };
    const response = await fetch(next.url, { ...next, headers, redirect: "manual" });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
    const page = await response.text();
    const location = response.headers.get("location") ?? (refuse && /href="([^"]+\/abort)"/.exec(page)?.[1]);
    const action = /<form[^>]*action="([^"]+)"/.exec(page)?.[1];
    if (!location && !action) return page;
    const fields = [...page.matchAll(/<input[^>]*name="([^"]+)"(?:[^>]*value="([^"]*)")?/g)];
    const body = new URLSearchParams(fields.map(([, name, value]) => [name, value ?? values[name] ?? "someone"]));
    next = location ? { url: new URL(location, next.url) } : { url: new URL(action, next.url), method: "POST", body };
  }
  throw new Error("The pages never end.");
}
