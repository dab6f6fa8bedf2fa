import { expect, test } from "vitest";
import { rigged } from "../testing/table.ts";

test("a restless country starts a new war on the weakest", async () => {
  const table = await rigged("un", 1, { wars: [], world_tension: 10 });
  Object.assign(table.state.countries.velmark, { military: 12, stability: 2, reputation: 0 });
  table.state.countries.brumia.military = 0;
  table.play("turn");
  expect(table.show()).toMatchObject({ wars: [{ a: "velmark", b: "brumia" }], un_legitimacy: 5 });
});

test.each([
  ["world_war", { world_tension: 20, wars: [{ a: "brumia", b: "velmark", score_a: 0, score_b: 0 }] }],
  ["dissolution", { un_legitimacy: 0 }],
  ["stalemate", { turn: 11 }],
  ["uneasy_calm", { turn: 11, wars: [], world_tension: 12 }],
  ["lasting_peace", { turn: 11, wars: [], world_tension: 2 }],
])("a turn can end in %s", async (ending, fields) => {
  const table = await rigged("un", 1, fields);
  table.play("turn");
  expect([table.show().ending, table.legal(0)]).toEqual([ending, []]);
});

test("a term allows two motions a turn, unless the limit is off", async () => {
  const limited = await rigged("un", 1);
  limited.play("aid brumia", "do_nothing");
  expect(limited.legal(0)).toEqual(["turn"]);
  const free = await rigged("un", 1, {}, { options: { motions: 0 } });
  free.play("do_nothing", "do_nothing", "sanction velmark brumia velmark");
  expect(free.show()).toMatchObject({ world_tension: 10, countries: { velmark: { sanctions: 1 } } });
});
