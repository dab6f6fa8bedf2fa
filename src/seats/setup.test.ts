import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Database } from "../store/database.ts";
import { fakeKey, runCli, tempDir, testRuntime } from "../testing/nexus.ts";
import { PROTOCOLS } from "./testing/protocols.ts";
import { BALLOT, rig, startScript } from "./testing/rig.ts";

const TAGS = [
  { name: "alpha:1b", size: 1e9 },
  { name: "alpha:8b", size: 8e9 },
  { name: "alpha:4b", size: 4e9 },
  { name: "beta:latest", size: 2e9 },
  { name: "giant:cloud", remote_host: "https://cloud.invalid" },
  { name: "some-embed-text", size: 9e9 },
];

const startOllama = (models = TAGS) =>
  startScript(({ path }) => ({ "/api/tags": { models }, "/api/chat": PROTOCOLS.ollama.reply(BALLOT) })[path] ?? {});

const configIn = (home) => readFileSync(join(home, "config.toml"), "utf8");

test("setup --yes and one ask hold a Council of local models, and no key is touched", async () => {
  const endpoint = await startOllama();
  const options = { home: tempDir(), env: { OPENAI_API_KEY: fakeKey() } };
  const setup = await runCli(["setup", "--yes", "--server", `ollama@${endpoint}/v1`], options);
  expect(setup).toMatchObject({ code: 0, stdout: expect.stringContaining("Try it: nexus ask") });
  const { roster, result } = JSON.parse((await runCli(["ask", "Q", "-o", "a", "-o", "b", "--json"], options)).stdout);
  expect([result.answer, roster.map(({ model_id }) => model_id)]).toEqual([
    "b",
    ["alpha:8b", "beta:latest", "alpha:4b"],
  ]);
  expect(configIn(options.home)).not.toContain("openai");
  expect(await runCli(["setup", "-m", "offline"], options)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--replace"),
  });
  expect(configIn(options.home)).toContain("alpha:8b");
});

test("setup with nobody to ask, or nothing to seat, says what to do", async () => {
  const server = ["--server", `ollama@${await startOllama([])}`];
  const [unasked, empty] = await Promise.all([runCli(["setup", ...server]), runCli(["setup", "--yes", ...server])]);
  expect(unasked).toMatchObject({ code: 2, stderr: expect.stringContaining("--yes") });
  expect(empty).toMatchObject({ code: 2, stderr: expect.stringContaining("ollama pull") });
});

test("by default the usual loopback ports are looked at, with no key", async () => {
  const { nexus, sent } = rig(await startOllama());
  const { servers } = await nexus.call("seats.discover", {});
  expect(sent.map(({ url }) => new URL(url).host).sort()).toEqual(
    [11434, 1234, 8000, 8080, 9931].map((port) => `127.0.0.1:${port}`),
  );
  expect(JSON.stringify(sent)).not.toContain("made-up");
  expect(servers.filter(({ found }) => found)).toMatchObject([{ adapter_id: "ollama" }]);
  expect(servers[0].models.at(-1)).toMatchObject({ seat: "ollama:giant:cloud", forwarded: true });
});

test.each([
  [
    "anthropic",
    { "": { data: [{ id: "b" }], has_more: true, last_id: "b" }, b: { data: [{ id: "a", max_input_tokens: 9 }] } },
  ],
  [
    "gemini",
    {
      "": {
        models: [{ name: "models/b", supportedGenerationMethods: ["generateContent"] }, { name: "models/c" }],
        nextPageToken: "b",
      },
      b: { models: [{ name: "models/a", inputTokenLimit: 9, supportedGenerationMethods: ["generateContent"] }] },
    },
  ],
  ["groq", { "": { data: [{ id: "b" }, { id: "a", context_window: 9 }] } }],
  ["together", { "": [{ id: "b" }, { id: "a", context_length: 9 }, { id: "c", type: "image" }] }],
  ["openai_local", { "": { data: [{ id: "b" }, { id: "a", max_model_len: 9 }] } }],
])("%s lists its chat models, from every page", async (adapter_id, pages) => {
  const { nexus } = rig(
    await startScript(({ path }) => [200, pages[/(?:after_id|pageToken)=(.*)/.exec(path)?.[1] ?? ""]]),
  );
  expect((await nexus.call("models.list", { adapter_id })).models).toEqual([
    { id: "a", context_tokens: 9, seat: `${adapter_id}:a` },
    { id: "b", context_tokens: null, seat: `${adapter_id}:b` },
  ]);
});

test("saving a council keeps every comment and every other setting", async () => {
  const before = `# Mine.\ndefault_council = 'old' # keep\n\n[councils.old] # first\nseats = [\n  "mock:a", # ] tricky\n]\n\n# Slow.\n[seats."mock:a"]\ntimeout_seconds = 9\n`;
  const home = tempDir({ "config.toml": before });
  const nexus = testRuntime({ home });
  expect(await nexus.call("seats.save", { name: "new", seats: ["mock:b"] })).toMatchObject({ is_default: false });
  expect(configIn(home)).toBe(`${before}\n[councils.new]\nseats = ["mock:b"]\n`);
  expect(await nexus.call("seats.save", { name: "old", seats: ["mock:$&"] })).toMatchObject({ replaced: true });
  await nexus.call("seats.save", { name: "new", seats: ["mock:c"], make_default: true });
  expect(configIn(home).match(/#.*/g)).toEqual(["# Mine.", "# keep", "# first", "# Slow."]);
  expect(await nexus.call("seats.councils", {})).toMatchObject({
    default_council: "new",
    councils: [{ seats: ["mock:$&"] }, { seats: ["mock:c"] }],
  });
});

test("a config that cannot be edited safely is left as it is", async () => {
  const before = 'councils = { a = { seats = ["mock"] } }\n';
  const home = tempDir({ "config.toml": before });
  await expect(testRuntime({ home }).call("seats.save", { name: "a", seats: ["offline"] })).rejects.toThrow("by hand");
  expect(configIn(home)).toBe(before);
});

test("whatever councils are saved, they read back", async () => {
  const nexus = testRuntime();
  const Save = fc.tuple(
    fc.constantFrom("a", "a-b", "b"),
    fc.array(
      fc.string().map((text) => `mock:${text}`),
      { minLength: 1 },
    ),
  );
  const saved = new Map();
  const property = fc.asyncProperty(Save, async ([name, seats]) => {
    await nexus.call("seats.save", { name, seats });
    const { councils } = await nexus.call("seats.councils", {});
    expect(councils.map((council) => [council.name, council.seats])).toEqual([...saved.set(name, seats)]);
  });
  await fc.assert(property, { numRuns: 25 });
});

test("a seat's settings apply however its name is typed, and a misspelt one is named", async () => {
  const home = tempDir({
    "config.toml": '[seats."Ollama:m@127.0.0.1:9/v1"]\ntimeout_seconds = 5\n[seats."xai:m"]\ntimeout = 5',
  });
  const resolve = (seat) => testRuntime({ home }).call("seats.resolve", { seats: [seat] });
  expect((await resolve(" ollama:m@http://127.0.0.1:9")).members).toMatchObject([{ timeout_seconds: 5 }]);
  await expect(resolve("xai:m")).rejects.toThrow("has no setting timeout.");
});

test("doctor checks every saved seat and store, and gives each fault its remedy", async () => {
  const endpoint = await startOllama();
  const seats = [`ollama:beta@${endpoint}`, `ollama:gone@${endpoint}`, "groq:m", "pigeon:m"];
  const home = tempDir({ "config.toml": `[councils.a]\nseats = ${JSON.stringify(seats)}`, stenographer: "" });
  const { code, stdout } = await runCli(["doctor", "--json"], { home });
  const found = JSON.parse(stdout).checks.map(({ subject, level, detail }) => `${subject} ${level} ${detail}`);
  const patterns = [
    /^config warning .*nexus setup/,
    /^credentials ok/,
    /^world ok/,
    /^ledger failed .*Move it/,
    /^offline ok/,
    /^ollama:beta.* ok listed, local/,
    /^ollama:gone.* failed .*ollama pull gone/,
    /^groq:m failed .*Set GROQ_API_KEY/,
    /^pigeon:m failed .*one of/,
  ];
  expect([code, found]).toEqual([1, patterns.map((pattern) => expect.stringMatching(pattern))]);
  writeFileSync(join(home, "config.toml"), "oops");
  expect((await runCli(["doctor"], { home })).stdout).toMatch(/✗ config\n +config.toml, line 1/);
});

test("doctor finds an object that was changed on disk", async () => {
  const home = tempDir();
  await runCli(["ask", "Is the pond frozen?", "-m", "mock"], { home });
  const db = new Database(join(home, "world", "world.sqlite"), { schema: "" });
  db.exec("UPDATE entries SET body = replace(body, 'pond', 'lake')");
  db.close();
  expect(await runCli(["doctor"], { home })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/✗ world\n.*--repair/),
  });
});

test("a repeated seat's id cannot be taken for another version of its model", async () => {
  const { members } = await testRuntime().call("seats.resolve", { seats: ["openai:m-5"], fill: true });
  expect(members.map(({ member_id }) => member_id)).toEqual(["m-5", "m-5-copy2", "m-5-copy3"]);
});

test("a default_council that was typed below a council's table is named, not ignored", async () => {
  const home = tempDir({ "config.toml": '[councils.main]\nseats = ["mock"]\ndefault_council = "main"\n' });
  const { code, stderr } = await runCli(["ask", "Well?"], { home });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/config\.toml.*default_council/)]);
});
