// A large world beside a small one. For the figures at a million: OBJECTS=1000000 npm run bench -- world
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { fsyncMs, medianMs, report, startRpc, tempDir } from "../measure.js";

const LARGE = Number(process.env.OBJECTS ?? 20_000);
const WORDS = "ferry harbour tide lantern rain pier rope compass gull anchor fog bell cargo keel mast dock".split(" ");

const sentence = (n) => `${[1, 7, 53, 211, 997].map((step) => WORDS[Math.floor(n / step) % 16]).join(" ")} case ${n}`;

const sortedKeys = (_, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** One object in twenty is of each kind that a search covers. */
function draft(n, [earlier, earliest]) {
  const schema = "nexus-persistent-world/1";
  const kinds = [
    [
      "world_relation",
      { schema, relation_type: WORDS[n % 13], source_ref: earlier, target_ref: earliest, metadata: { n } },
    ],
    [
      "world_hypothesis",
      { schema, statement: sentence(n), state: n < 100 ? "RETIRED" : "PROPOSED", evidence_refs: [earlier] },
    ],
    [
      "world_experiment",
      { schema, title: sentence(n), method: sentence(n + 3), stage: "PLANNED", input_refs: [earlier] },
    ],
  ];
  const [object_type, payload] = kinds[(n + 10) % 20] ?? ["note", { text: sentence(n) }];
  return { object_type, payload, provenance: { actor: "human_operator" } };
}

/** The rows go straight into the file, since a million durable writes would take most of the run. */
async function worldOf(count) {
  const home = tempDir();
  const rpc = startRpc(home);
  await rpc.call("system.health");
  const db = new DatabaseSync(join(home, "world", "world.sqlite"));
  const insert = db.prepare("INSERT INTO entries VALUES (NULL, unhex(?), ?, ?, ?)");
  const refs = [];
  db.exec("PRAGMA cache_size = -200000; BEGIN");
  for (let n = 0; n < count; n += 1) {
    const object = draft(n, refs);
    const body = JSON.stringify(object, sortedKeys);
    refs[0] = `object:${hash("sha256", `object\0${body}`)}`;
    refs[1] ??= refs[0];
    insert.run(refs[0].slice(-64), object.object_type, Date.now(), body);
  }
  db.exec("COMMIT; PRAGMA wal_checkpoint(TRUNCATE)");
  db.close();
  // Ordinary use brings the indexes and the head up to date.
  for (let n = 0; n < 64; n += 1) await rpc.call("wall.post", { author_id: "ann", text: sentence(n) });
  for (const [operation, fields] of Object.values(searches(refs[1]))) await rpc.call(operation, fields);
  await rpc.stop();
  return { home, count, hub: refs[1] };
}

const searches = (hub) => ({
  "hypotheses, a common word": ["world.hypothesis.search", { query: "ferry" }],
  "hypotheses, one match": ["world.hypothesis.search", { query: sentence(31) }],
  "hypotheses, no match": ["world.hypothesis.search", { query: "lighthouse" }],
  "hypotheses, two letters, no match": ["world.hypothesis.search", { query: "zq" }],
  "hypotheses, a word and a rare state": ["world.hypothesis.search", { query: "case", state: "RETIRED" }],
  "experiments, by stage": ["world.experiment.search", { stage: "PLANNED" }],
  "relations, by target and type": ["world.relation.search", { target_ref: hub, relation_type: "tide" }],
  "relations, by target, no match": [
    "world.relation.search",
    { target_ref: hub, relation_type: "none", query: "pier" },
  ],
  "mode history": ["world.mode.history", {}],
  "the Wall": ["wall.list", { author_id: "ann" }],
  "continuity status": ["world.continuity.status", {}],
});

/** The worlds take turns, so that a change in the machine's load meets them alike. */
async function startMs(...worlds) {
  const times = worlds.map(() => []);
  for (let round = 0; round < 21; round += 1) {
    for (const [at, { home }] of worlds.entries()) {
      const started = performance.now();
      const rpc = startRpc(home);
      await rpc.call("system.health");
      await rpc.stop();
      times[at].push(performance.now() - started);
    }
  }
  return times.map((each) => each.sort((a, b) => a - b)[10]);
}

async function arkFigures({ home, count }) {
  const rpc = startRpc(home);
  const [ark_root, target_root] = ["ark", "restored"].map((name) => join(tempDir(), name));
  const each = async (operation, fields) => (1000 * (await medianMs(1, () => rpc.call(operation, fields)))) / count;
  const create = await each("world.ark.create", { destination: ark_root });
  const verify = await each("world.ark.verify", { ark_root });
  const peak = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${rpc.pid}/status`, "utf8"))[1]) / 1024;
  const restore = await each("world.recovery.restore", { ark_root, target_root });
  await rpc.stop();
  const sha256sum = () => execFileSync("sha256sum", ["--quiet", "--check", "SHA256SUMS"], { cwd: ark_root });
  return { create, verify, restore, peak, sha256sum: (1000 * (await medianMs(1, sha256sum))) / count };
}

const small = await worldOf(LARGE / 10);
const large = await worldOf(LARGE);
console.log(`${LARGE.toLocaleString("en-US")} objects`);
const [largeStart, tinyStart] = await startMs(large, await worldOf(100));
report("start and system.health", largeStart, "ms", { base: tinyStart, of: "at 100 objects", target: 1.1 });

const rpc = startRpc(large.home);
const write = await medianMs(300, (n) =>
  rpc.call("world.create", { object_type: "note", payload: { text: `new ${sentence(n)}` } }),
);
report("durable write", write, "ms", { base: await fsyncMs(), target: 3 });
for (const [name, [operation, fields]] of Object.entries(searches(large.hub)))
  report(name, await medianMs(9, () => rpc.call(operation, fields)), "ms", { base: write, of: "a write", target: 100 });
await rpc.stop();

const [tenth, whole] = [await arkFigures(small), await arkFigures(large)];
for (const step of ["create", "verify", "restore"])
  report(`Ark ${step}, for each object`, whole[step], "µs", {
    base: tenth[step],
    of: "at a tenth the size",
    target: 1.5,
  });
// A large Ark outgrows the page cache, which slows this floor as well.
for (const [size, { verify, sha256sum }] of Object.entries({ "a tenth": tenth, all: whole }))
  report(`Ark verify, for each object of ${size}`, verify, "µs", { base: sha256sum, of: "sha256sum --check" });
report("Ark create and verify, peak memory", whole.peak, "MB", { base: 300, of: "the limit", target: 1 });
