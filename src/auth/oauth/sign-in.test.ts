import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { PROTOCOLS } from "../../seats/testing/protocols.ts";
import { startScript } from "../../seats/testing/rig.ts";
import { startServer } from "../../testing/model-server.ts";
import { filesHolding, runCli, spawnCli, tempDir } from "../../testing/nexus.ts";
import { browse, startIssuer } from "../testing/issuer.ts";

const configFor = (issuer) =>
  `[oauth.openai_local]\nissuer = "${issuer}"\nclient_id = "nexus"\nscopes = ["openid", "offline_access"]\n`;

async function beginSignIn(method) {
  const provider = await startIssuer();
  const endpoint = await startScript(async ({ headers, body }) => {
    const token = headers.authorization?.replace("Bearer ", "");
    if (!(await provider.isValid(token))) return [401];
    return body ? PROTOCOLS.openai_local.reply(`I was let in by ${token}`, body) : { data: [{ id: "m" }] };
  });
  const home = tempDir({ "config.toml": configFor(provider.issuer) });
  const flags = ["--method", method, "--endpoint", endpoint, "--no-open", "--no-keyring"];
  const { child, closed } = spawnCli(["auth", "add", "openai_local", ...flags], { home });
  const [, url, user_code] = /^Open (\S+)(?: and enter the code (\S+))?/.exec(await once(child.stderr, "data"));
  const ended = Promise.all([text(child.stdout), closed]).then(([stdout, [code]]) => ({ ...JSON.parse(stdout), code }));
  return { ...provider, endpoint, home, url, user_code, ended };
}

test("a browser sign-in uses PKCE, ignores a stranger's return, and is refreshed by one process at a time", async () => {
  const { url, ended, home, grants, endpoint } = await beginSignIn("browser");
  const query = new URL(url).searchParams;
  expect(query.get("code_challenge_method")).toBe("S256");
  expect((await fetch(`${query.get("redirect_uri")}?code=forged&state=wrong`)).status).toBe(400);
  expect(await browse(url)).toContain("You can close this tab");
  expect(await ended).toMatchObject({ code: 0, profile: { auth_flow: "browser_pkce", auth_method: "oauth" } });

  // The provider rotates refresh tokens, and revokes the sign-in if one is used twice. The config no longer matters.
  writeFileSync(join(home, "config.toml"), "");
  const tests = await Promise.all([1, 2, 3].map(() => runCli(["auth", "test", "openai_local"], { home })));
  expect(tests.map(({ stdout }) => JSON.parse(stdout).code)).toEqual(Array(3).fill("openai_local_healthy"));
  expect(grants.map(({ type }) => type)).toContain("refresh_token");

  const asked = await runCli(["ask", "Q", "-m", `openai_local:m@${endpoint}`], { home });
  expect(asked.stderr).toContain("The reply held the credential");
  const shown = JSON.stringify([await ended, tests, asked]);
  for (const token of grants.flatMap((grant) => [grant.access_token, grant.refresh_token])) {
    expect(shown).not.toContain(token);
    expect(filesHolding(home, token)).toEqual(filesHolding(join(home, "auth", "secrets"), token));
  }
});

test("a device sign-in shows a code, and waits until it has been entered", async () => {
  const { url, user_code, ended, home } = await beginSignIn("device");
  await browse(url, { user_code });
  expect(await ended).toMatchObject({ code: 0, profile: { auth_flow: "device_code" } });
  expect((await runCli(["auth", "test", "openai_local"], { home })).code).toBe(0);
});

test("a sign-in that the person refuses saves nothing", async () => {
  const { url, ended, home } = await beginSignIn("browser");
  await browse(url, {}, { refuse: true });
  expect(await ended).toMatchObject({ code: 2, error: { message: expect.stringContaining("access_denied") } });
  expect(filesHolding(home, "profile_name")).toEqual([]);
});

test.each(["token_endpoint", "verification_uri"])("a %s outside the descriptor's origins is refused", async (field) => {
  const visits = [];
  const elsewhere = await startScript((call) => visits.push(call) && "");
  const issuer = await startServer((_, response) => {
    const own = { token_endpoint: issuer, device_authorization_endpoint: issuer, verification_uri: issuer };
    const device = { device_code: "d", user_code: "u", expires_in: 60 };
    response
      .setHeader("content-type", "application/json")
      .end(JSON.stringify({ issuer, ...own, ...device, [field]: elsewhere }));
  });
  const home = tempDir({ "config.toml": configFor(issuer) });
  const { code, stderr } = await runCli(["auth", "add", "openai_local", "--method", "device", "--no-keyring"], {
    home,
  });
  expect([code, visits]).toEqual([2, []]);
  expect(stderr).toContain(`points to ${elsewhere}`);
});
