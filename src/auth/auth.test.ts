import { chmodSync, readdirSync, readFileSync, renameSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ask, KEY, rig, startScript } from "../seats/testing/rig.ts";
import { fakeKey, filesHolding, runCli, tempDir } from "../testing/nexus.ts";
import { screenCommand } from "./helper.ts";
import { addProfile } from "./manage.ts";

const OPENAI = { adapter_id: "openai", profile_name: "default" };
const typed = (access_token = KEY) => ({ flow: "api_key", secret: { access_token } });
const script = (source) => join(tempDir({ "helper.cjs": source }), "helper.cjs");
const helper = (source, variables = []) => ({
  flow: "external_command",
  command: [process.execPath, script(source)],
  variables,
});

const provider = async (options = {}) =>
  rig(await startScript(({ headers }) => (headers.authorization === `Bearer ${KEY}` ? { data: [] } : [401])), {
    env: {},
    ...options,
  });

test("a key goes to the keyring and to no file; replacing it or logging out leaves nothing behind", async () => {
  const entries = new Map();
  const { host, nexus, home } = await provider({ entries });
  const added = await addProfile(host, OPENAI, typed("an-old-wrong-key"));
  expect(added).toMatchObject({ profile: { source: { kind: "stored", backend: "os_keyring" } }, warnings: [] });
  expect(await nexus.call("auth.test", OPENAI)).toMatchObject({
    code: "openai_auth_rejected",
    credential: "available",
  });

  await expect(addProfile(host, OPENAI, typed())).rejects.toThrow("--replace");
  await addProfile(host, { ...OPENAI, replace: true }, typed(` ${KEY}\r\n`));
  expect(await nexus.call("auth.test", OPENAI)).toMatchObject({ status: "ready", remote_verified: true });
  expect([entries.size, filesHolding(home, KEY)]).toEqual([1, []]);
  expect(JSON.stringify(await nexus.call("auth.list", {}))).not.toContain([...entries.keys()][0]);

  expect(await nexus.call("auth.logout", OPENAI)).toMatchObject({ credential_removed: true });
  expect([entries.size, (await nexus.call("auth.list", {})).profiles]).toEqual([0, []]);
});

test("with no keyring the key goes to a private file, and the user is told", async () => {
  const { host, home } = await provider();
  const { warnings } = await addProfile(host, OPENAI, typed());
  expect(warnings).toEqual([expect.stringContaining("No system keyring")]);
  const paths = ["auth", "auth/secrets", "auth/profiles.json", `auth/secrets/${filesHolding(home, KEY)}`];
  expect(paths.map((path) => statSync(join(home, path)).mode & 0o777)).toEqual([0o700, 0o700, 0o600, 0o600]);
});

test.each([
  ["chmod 600", (file) => chmodSync(file, 0o644)],
  ["chmod 700", (file) => chmodSync(join(file, ".."), 0o755)],
  ["is a link", (file) => renameSync(file, `${file}.real`) ?? symlinkSync(`${file}.real`, file)],
  ["damaged", (file) => writeFileSync(file, `{"access_token": ${KEY}}`)],
])("a credential file that was tampered with is refused: %s", async (remedy, tamper) => {
  const { host, home, nexus, sent } = await provider();
  await addProfile(host, OPENAI, typed());
  tamper(join(home, "auth/secrets", ...filesHolding(home, KEY)));
  expect(await nexus.call("auth.test", OPENAI)).toMatchObject({
    code: "auth_invalid",
    message: expect.stringContaining(remedy),
  });
  tamper(join(home, "auth/profiles.json"));
  await expect(addProfile(host, { ...OPENAI, replace: true }, typed())).rejects.toThrow(remedy);
  expect(sent).toEqual([]);
});

test("a logout reaches a seat that is already open", async () => {
  const { host, nexus, seat, sent } = await provider();
  await addProfile(host, OPENAI, typed());
  const sitting = await seat("openai");
  await nexus.call("auth.logout", OPENAI);
  await expect(ask(sitting)).rejects.toMatchObject({ reason: "credential_unavailable" });
  expect(sent).toEqual([]);
});

test("only the command line takes a key from the environment unasked, and only for the default profile", async () => {
  const env = { OPENAI_API_KEY: KEY };
  const [typing, serving] = [await provider({ env }), await provider({ env, ambientKeys: false })];
  expect((await typing.nexus.call("models.list", OPENAI)).status).toBe("ok");
  await expect(typing.seat("openai", { auth_profile: "work" })).rejects.toThrow("nexus auth add openai --profile work");
  await expect(typing.seat("xai")).rejects.toThrow("Set XAI_API_KEY");
  await expect(serving.seat("openai")).rejects.toThrow("nexus auth add openai");
  await expect(serving.seat("openai_local", { credential_env: "OPENAI_API_KEY" })).rejects.toThrow(
    "cloud provider's key",
  );
  const { keys } = await serving.nexus.call("auth.keys", {});
  expect(keys.filter((key) => key.in_environment)).toMatchObject([{ adapter_id: "openai", profiles: [] }]);
  expect([serving.sent, JSON.stringify(keys).includes(KEY)]).toEqual([[], false]);
});

test("no field, seat name or variable moves a cloud seat to another address", async () => {
  const moved = await startScript(() => "");
  const env = { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: moved, HTTPS_PROXY: moved };
  const { seat, nexus, sent } = await provider({ env });
  for (const field of ["endpoint", "base_url"]) await expect(seat("openai", { [field]: moved })).rejects.toThrow(field);
  await expect(seat("openai", {}, `m@${moved}`)).rejects.toThrow("fixed address");
  await expect(nexus.call("models.list", { ...OPENAI, endpoint: moved })).rejects.toThrow("fixed address");
  await nexus.call("models.list", OPENAI);
  expect(sent.map(({ url }) => url)).toEqual(["https://api.openai.com/v1/models"]);
});

test("a local server's key goes to the endpoint that it was added for, and no other", async () => {
  const { host, nexus, sent } = await provider();
  const local = { adapter_id: "openai_local", profile_name: "default", endpoint: "http://127.0.0.1:1" };
  await addProfile(host, local, typed());
  await nexus.call("models.list", local);
  await expect(nexus.call("models.list", { ...local, endpoint: "http://127.0.0.1:2" })).rejects.toThrow("wants a key");
  expect(sent.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`, undefined]);
});

test("a helper runs once for many seats, and sees only the variables that were named", async () => {
  const log = join(tempDir(), "log");
  const { host, seat } = await provider({ env: { VAULT: KEY, LOG: log, PRIVATE: "x" } });
  const source = `fs = require("fs"); fs.appendFileSync(process.env.LOG, Object.keys(process.env).filter((name) => name[0] !== "_").sort() + "\\n");
    console.log(JSON.stringify({ access_token: process.env.VAULT, expires_in: 3600 }))`;
  await addProfile(host, OPENAI, helper(source, ["VAULT", "LOG"]));
  await Promise.all([seat("openai"), seat("openai"), seat("openai")]);
  expect(readFileSync(log, "utf8")).toBe("LOG,NEXUS_AUTH_ADAPTER,NEXUS_AUTH_PROFILE,VAULT\n");
});

test.each([
  [["--token", "abc"]],
  [["--api-key=abc"]],
  [["--", "password:hunter2"]],
  [["Bearer abc"]],
  [[fakeKey()]],
  [["d41d8cd98f00b204e9800998ecf8427e"]],
  [["aB3-kf9_Zq1-mm0_Pw7-xT2"]],
  [["p@ss!w0rd#1"]],
])("a helper with the arguments %o is refused, without quoting them", (args) => {
  expect(() => screenCommand([process.execPath, ...args])).toThrow(
    /^The helper's argument \d looks like a secret, and/,
  );
});

test.each([
  [["read", "op://Private/OpenAI/credential"]],
  [["show", "api/openai-key"]],
  [["auth", "print-access-token"]],
  [["secretsmanager", "get-secret-value", "--secret-id", "prod/openai", "--region", "us-east-1"]],
  [["find-generic-password", "-s", "openai", "-w"]],
])("a helper with the arguments %o is taken", (args) => {
  expect(() => screenCommand([process.execPath, ...args])).not.toThrow();
});

test("the command line takes a piped key, a variable's name and a helper, from processes that run at once", async () => {
  const home = tempDir();
  const add = (args, input = "") => runCli(["auth", "add", ...args], { home, input });
  const command = [process.execPath, script(""), "--profile", "theirs", "$(date)"];
  const runs = await Promise.all([
    add(["xai", "--no-keyring"], `${KEY}\n`),
    add(["groq", "--method", "env", "--env", "MY_KEY", "--profile", "work"]),
    add(["openai", "--method", "external-command", "--helper-env", "VAULT", "--command", ...command]),
    add(["gemini", "--method", "browser-key", "--no-open", "--no-keyring"], KEY),
    add(["together", "--no-keyring", KEY]),
    add(["anthropic", "--env", fakeKey("gsk_")]),
  ]);
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 0, 2, 2]);
  expect(runs[3].stderr).toContain("https://aistudio.google.com/apikey");
  expect(JSON.stringify(runs)).not.toMatch(/made-up|Fake0Key/);
  const { profiles } = JSON.parse(readFileSync(join(home, "auth/profiles.json"), "utf8"));
  expect(profiles).toMatchObject([
    { adapter_id: "gemini" },
    { profile_name: "work", source: { env_var: "MY_KEY" } },
    { profile_name: "default", source: { command, environment_variables: ["VAULT"] } },
    { adapter_id: "xai" },
  ]);
  expect(readdirSync(join(home, "auth/secrets"))).toHaveLength(2);
});
