import { join } from "node:path";
import { expect, test } from "vitest";
import { PROTOCOLS } from "../seats/testing/protocols.ts";
import { BALLOT, rig, startScript } from "../seats/testing/rig.ts";
import { filesHolding, tempDir } from "../testing/nexus.ts";
import { addProfile } from "./manage.ts";

const helper = (source) => ({
  flow: "external_command",
  command: [process.execPath, join(tempDir({ "helper.cjs": source }), "helper.cjs")],
  variables: ["VAULT"],
});

// Each gives a profile's origin, or nothing for the provider's usual variable. Sign-ins have their own test.
const SOURCES = {
  keyring: (canary) => ({ flow: "api_key", secret: { access_token: canary } }),
  file: (canary) => ({ flow: "api_key", secret: { access_token: canary } }),
  variable: () => ({ flow: "environment", variable: "VAULT" }),
  helper: () => helper("console.error(process.env.VAULT); console.log(process.env.VAULT)"),
  ambient: () => undefined,
};

const { anthropic } = PROTOCOLS;

/** By model name: how a server might hand the key back. */
const REPLIES = {
  honest: () => anthropic.reply(BALLOT),
  echo: (key) => anthropic.reply(JSON.stringify({ rationale: `It is ${key} I think`, quotes: [], choice: "A" })),
  disguised: (key) => anthropic.reply(JSON.stringify({ rationale: [...key].join("\u200b"), quotes: [], choice: "B" })),
  escaped: (key) => anthropic.reply(`{"rationale":"\\u0063${key.slice(1)}","quotes":[],"choice":"B"}`),
  refused: (key) => [401, { error: `Bad key ${key}` }],
  busy: (key) => [429, key, { "retry-after": "0" }],
  broken: (key) => [500, key],
  moved: (key) => [302, key, { location: `/${key}` }],
  garbled: (key) => `data: ${key}\n\n`,
  midway: (key) => anthropic.error(`So ${key} and`, key),
  cut: (key) => anthropic.cut(`So ${key} and`),
};

test.each(Object.keys(SOURCES))("a key from the %s source reaches no prompt, output, error or file", async (source) => {
  const canary = `canary-of-the-${source}-source`;
  const origin = await startScript(({ body, headers }) => {
    const key = headers["x-api-key"];
    return body ? REPLIES[body.model](key) : { data: [{ id: key }, { id: "honest" }] };
  });
  const env = { VAULT: canary, ANTHROPIC_API_KEY: source === "ambient" ? canary : undefined };
  const { host, nexus, home, sent } = rig(origin, { env, entries: source === "keyring" ? new Map() : undefined });
  const id = { adapter_id: "anthropic", profile_name: "default" };
  const given = SOURCES[source](canary);
  const seen = [given && (await addProfile(host, id, given))];
  const call = async (name, input) => {
    const response = await nexus
      .dispatch(name, input, { onProgress: (event) => seen.push(event) })
      .catch((error) => error);
    seen.push(response, response.stack, response.cause?.stack);
    return response;
  };

  const names = Object.keys(REPLIES).map((model) => `anthropic:${model}`);
  const matter = {
    question: `Is ${canary} good?`,
    options: ["yes", "no"],
    documents: [{ name: "a.txt", text: canary }],
  };
  const held = await call("council.ask", {
    ...matter,
    seats: [...names, ...Array(8).fill(names[0])],
    procedure: "hats",
  });
  expect([held.result.answer, held.absent.length]).toEqual(["no", 8]);
  expect((await call("council.ask", { ...matter, seats: names })).code).toBe("adapter_unavailable");
  expect((await call("models.list", id)).models).toMatchObject([{ id: "honest" }]);
  await call("seats.check", { seats: names, ask: true });
  await call("auth.test", id);
  await call("auth.list", {});
  await nexus.close();

  expect(sent.every(({ headers }) => headers["x-api-key"] === canary)).toBe(true);
  expect(JSON.stringify([seen, sent.map(({ url, body }) => [url, body])]).replaceAll("\u200b", "")).not.toContain(
    canary,
  );
  expect(filesHolding(home, canary)).toEqual(source === "file" ? filesHolding(join(home, "auth"), canary) : []);
});

test.each([
  ["credential_unavailable", "console.log(key); console.error(key); process.exit(1)"],
  ["credential_unavailable", "console.log(key.repeat(9000))"],
  ["auth_invalid", "console.log('{' + key)"],
  ["auth_invalid", "console.log(JSON.stringify({ access_token: key + '\\nx: y' }))"],
])("a helper that fails with %s shows nothing of what it printed", async (code, source) => {
  const { host, nexus, sent } = rig(await startScript(() => ""), { env: { VAULT: "canary-of-a-broken-helper" } });
  const id = { adapter_id: "xai", profile_name: "default" };
  await addProfile(host, id, helper(`const key = process.env.VAULT; ${source}`));
  const tested = await nexus.call("auth.test", id);
  const failure = await nexus.call("council.ask", { question: "Q", seats: ["xai:m"] }).catch((error) => error);
  expect([tested.code, failure.code, sent]).toEqual([code, "adapter_unavailable", []]);
  expect(JSON.stringify(tested) + failure.cause.stack).not.toContain("canary-of");
});
