import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addProfile } from "../auth/manage.ts";
import { readProfiles } from "../auth/profiles.ts";
import { LIMITS } from "../core/limits.ts";
import { fakeKey, filesHolding, tempDir } from "../testing/nexus.ts";
import { PROTOCOLS } from "./testing/protocols.ts";
import { ask, KEY, onPrompts, rig, startScript } from "./testing/rig.ts";

const saying = async (text) => rig(await startScript(onPrompts(({ body }) => PROTOCOLS.xai.reply(text, body))));

test.each(["ollama", "lmstudio_local", "anythingllm_local", "openai_local"])(
  "%s is seated only on loopback, with no way round",
  async (adapter) => {
    const { seat, sent } = await saying("unused");
    for (const host of ["models.invalid", "127.0.0.1.invalid", "localhost@models.invalid"]) {
      await expect(seat(adapter, { endpoint: `http://${host}` })).rejects.toThrow("loopback");
      await expect(seat(adapter, { endpoint: `http://${host}`, allow_remote: true })).rejects.toThrow();
    }
    expect(sent).toEqual([]);
  },
);

test("no request carries a credential in, and no operation adds a profile", async () => {
  const { nexus, seat, sent, home } = await saying("unused");
  for (const field of ["api_key", "authorization", "headers"])
    await expect(seat("xai", { [field]: "inline-value" })).rejects.toThrow(/has no field|hold a secret/);
  const { operations } = await nexus.call("system.operations", {});
  expect(operations.filter((name) => name.startsWith("auth.")).join(" ")).toBe(
    "auth.adapters auth.keys auth.list auth.logout auth.test",
  );
  expect([sent, filesHolding(home, "inline-value")]).toEqual([[], []]);
});

test.each([
  ["an unknown field", (file) => Object.assign(file.profiles[0], { api_key: KEY })],
  ["a profile twice", (file) => file.profiles.push(file.profiles[0])],
  ["a later version", (file) => Object.assign(file, { schema_version: "nexus-auth/2" })],
])("a profiles file with %s is refused", async (_, spoil) => {
  const { host, nexus, home } = await saying("unused");
  await addProfile(host, { adapter_id: "xai", profile_name: "default" }, { flow: "environment", variable: "VAULT" });
  const file = { schema_version: "nexus-auth/1", profiles: readProfiles(host) };
  spoil(file);
  writeFileSync(join(home, "auth/profiles.json"), JSON.stringify(file));
  await expect(nexus.call("auth.list", {})).rejects.toMatchObject({ code: "auth_invalid" });
});

test("a refused credential opens no Trap Base incident", async () => {
  const { nexus } = rig(await startScript(() => [401]));
  await expect(nexus.call("council.ask", { question: "Well?", seats: ["xai:m"] })).rejects.toThrow("401");
  expect((await nexus.call("trap.export", {})).object_refs).toEqual([]);
});

test("a cloud reply loses any secret that it holds, and one past the limit is refused", async () => {
  expect((await ask((await saying(`Try ${fakeKey("ghp_")}`)).seat("xai"))).text).toBe("Try <REDACTED:GITHUB_TOKEN:1>");
  const flood = await saying("x".repeat(LIMITS.replyBytes + 1));
  await expect(ask(flood.seat("xai"))).rejects.toMatchObject({ reason: "reply_too_large" });
});

test("a helper's arguments reach it as they were typed, through no shell", async () => {
  const { host, seat, prompts } = await saying("Hello.");
  const script = join(tempDir({ "helper.cjs": 'console.log("a-key-made-from-" + process.argv[2])' }), "helper.cjs");
  const source = { flow: "external_command", command: [process.execPath, script, "$(date)"], variables: [] };
  await addProfile(host, { adapter_id: "xai", profile_name: "default" }, source);
  await ask(seat("xai"));
  expect(prompts()[0].headers.authorization).toBe("Bearer a-key-made-from-$(date)");
});
