import fc from "fast-check";
import { expect, test } from "vitest";
import { canonical } from "../../core/canonical.ts";
import { runCli, testRuntime } from "../../testing/nexus.ts";
import { damage, note } from "../testing/worlds.ts";

const propose = async (nexus, statement, more = {}) =>
  (await nexus.call("world.hypothesis.create", { statement, state: "PROPOSED", ...more })).hypothesis.object_id;

test("a search finds what a scan of every relation finds", async () => {
  const nexus = testRuntime({ inMemory: true });
  const ends = [await note(nexus, "a"), await note(nexus, "b"), await note(nexus, "c")];
  const text = (maxLength) => fc.string({ unit: fc.constantFrom(...`xyXÉé "*%\\\0😀`), maxLength });
  const fields = {
    relation_type: fc.constantFrom("cites", "is"),
    source_ref: fc.constantFrom(...ends),
    target_ref: fc.constantFrom(...ends),
  };
  const stored = new Map();
  for (const input of fc.sample(fc.record({ ...fields, metadata: fc.record({ text: text(12) }) }), {
    seed: 1,
    numRuns: 150,
  })) {
    const { relation } = await nexus.call("world.relation.create", input);
    stored.set(relation.object_id, relation);
  }
  const property = fc.asyncProperty(fc.record(fields, { requiredKeys: [] }), text(4), async (filters, query) => {
    const expected = [...stored.values()]
      .filter(({ payload }) => Object.entries(filters).every(([field, value]) => payload[field] === value))
      .filter(({ payload }) => canonical(payload).toLowerCase().includes(query.toLowerCase()));
    expect((await nexus.call("world.relation.search", { ...filters, query })).matches).toEqual(
      expected.reverse().slice(0, 20),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

test("a damaged match is named, and the others are returned", async () => {
  const nexus = testRuntime();
  const [broken, whole] = [await propose(nexus, "Ice forms."), await propose(nexus, "Ice melts.")];
  damage(nexus.roots.world, broken);
  expect(await nexus.call("world.hypothesis.search", { query: "ice" })).toMatchObject({
    matches: [{ object_id: whole }],
    warnings: [expect.stringContaining(broken)],
  });
});

test("the graph shows a cycle once, and text stays text in Mermaid", async () => {
  const nexus = testRuntime();
  const evidence = await note(nexus, 'Late "] --> <script>');
  const first = await propose(nexus, "Rain delays it.", { evidence_refs: [evidence] });
  const second = await propose(nexus, "Wind delays it.", { state: "CHALLENGED", previous_hypothesis_ref: first });
  await nexus.call("world.relation.create", { relation_type: "supports", source_ref: evidence, target_ref: first });
  const [e, a, b] = [evidence, first, second].map((ref) => ref.slice(7, 19));
  const graph = async (...flags) => (await runCli(["world", "graph", b, ...flags], { home: nexus.roots.home })).stdout;
  expect((await graph()).split("\n")).toEqual([
    `${b} hypothesis: CHALLENGED · Wind delays it.`,
    `└─ → previous  ${a} hypothesis: PROPOSED · Rain delays it.`,
    `   └─ → evidence  ${e} note: Late "] --> <script>`,
    `      └─ → supports  ${a}`,
    "",
  ]);
  expect(await graph("--mermaid")).toContain(`o${e}["${e} note: Late #34;#93; --#62; #60;script#62;"]`);
});

test("the graph of a hub stops at its limit and says so", async () => {
  const nexus = testRuntime({ inMemory: true });
  const hub = await note(nexus, "hub");
  for (let count = 0; count < 250; count += 1) await propose(nexus, `Guess ${count}`, { evidence_refs: [hub] });
  const { nodes, truncated } = await nexus.call("world.graph", { object_ref: hub });
  expect([nodes.length, truncated]).toEqual([200, true]);
});

test("an experiment only goes forward, and a retired hypothesis has no successor", async () => {
  const nexus = testRuntime({ inMemory: true });
  const create = async (kind, input) => (await nexus.call(`world.${kind}.create`, input))[kind].object_id;
  const step = (stage, previous_experiment_ref = null, result_refs = []) =>
    create("experiment", { title: "Log", method: "Count.", stage, previous_experiment_ref, result_refs });
  const observed = await step("OBSERVED", await step("PLANNED"), [await note(nexus, "Late twice.")]);
  await expect(step("PLANNED", observed)).rejects.toMatchObject({ code: expect.stringContaining("world_experiment") });
  expect((await nexus.call("world.experiment.search", { stage: "PLANNED" })).returned).toBe(1);

  const guess = (state, previous_hypothesis_ref = null) =>
    create("hypothesis", { statement: "Rain delays it.", state, previous_hypothesis_ref });
  const retired = await guess("RETIRED", await guess("PROPOSED"));
  await expect(guess("ACTIVE", retired)).rejects.toMatchObject({ code: expect.stringContaining("world_hypothesis") });
});
