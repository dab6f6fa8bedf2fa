import { expect, test } from "vitest";
import { rigged } from "../testing/table.ts";
import { DEEDS } from "./board.ts";
import { DECKS, PARDON } from "./cards.ts";

const BROWN = { typo_alley: 0, hearsay_lane: 0 };

async function town(fields = {}, accounts = [], seats = 3) {
  const table = await rigged("monopoly", seats, structuredClone(fields));
  for (const [seat, account] of accounts.entries()) Object.assign(table.state.accounts[seat], account);
  return { ...table, cash: () => table.state.accounts.map(({ cash }) => cash) };
}

test("the deeds cost what the standard ones do, and there are two decks of sixteen", () => {
  expect([DEEDS.length, DEEDS.reduce((total, { price }) => total + price, 0)]).toEqual([28, 5690]);
  expect([DECKS.chance.length, DECKS.chest.length]).toEqual([16, 16]);
});

test("income tax is 200 and luxury tax 100", async () => {
  const table = await town({}, [{}, { position: 35 }]);
  table.move(0, "roll", 1, 3);
  table.move(1, "roll", 1, 2);
  expect(table.cash()).toEqual([1300, 1400, 1500]);
});

test("a deed that is turned down is auctioned, and its refuser may bid", async () => {
  const table = await town();
  table.move(0, "roll", 1, 2);
  table.play("pass", "bid 10", "pass", "bid 30");
  expect(table.legal(1)).not.toContain("bid 30");
  table.play("pass");
  expect([table.state.owners, table.cash(), table.state.mover]).toEqual([{ hearsay_lane: 0 }, [1470, 1500, 1500], 1]);
});

test("a trade moves deeds, pardons and cash, and a mortgage costs its receiver a tenth", async () => {
  const table = await town({ owners: { typo_alley: 0, dawn_station: 1 }, mortgaged: ["dawn_station"] }, [
    { pardons: ["chest"] },
  ]);
  table.play(
    "trade B",
    "give typo_alley",
    "give chest_pardon",
    "give_cash 50",
    "ask dawn_station",
    "propose",
    "accept",
  );
  expect([table.state.owners, table.cash()]).toEqual([{ typo_alley: 1, dawn_station: 0 }, [1440, 1550, 1500]]);
  expect(table.view(1).account.jail_cards).toBe(1);
});

test("a pardon stays out of its deck until it is used", async () => {
  const table = await town({ decks: { chance: [PARDON, 1], chest: [] } });
  table.move(0, "roll", 3, 4);
  expect(table.state.decks.chance).toEqual([1]);
  Object.assign(table.state, { mover: 0 }).accounts[0].jail = 0;
  table.play("use_card");
  expect([table.state.decks.chance, table.view(0).account.in_jail]).toEqual([[1, PARDON], false]);
});

test("Community Chest draws from its own deck", async () => {
  const table = await town({ decks: { chance: [], chest: [4] } }, [{ position: 14 }]);
  table.move(0, "roll", 1, 2);
  expect(table.cash()).toEqual([1520, 1490, 1490]);
});

test("three doubles lead to Jail, and the third failed roll there costs bail and moves on", async () => {
  const table = await town({ doubles: 2 });
  table.move(0, "roll", 2, 2);
  expect(table.view(0).account).toMatchObject({ in_jail: true, position: 10 });
  Object.assign(table.state, { mover: 0 }).accounts[0].jail = 2;
  table.move(0, "roll", 4, 6);
  expect(table.view(0).account).toMatchObject({ in_jail: false, position: 20, cash: 1450 });
});

test("anybody may build between rolls, evenly", async () => {
  const table = await town({ owners: BROWN, mover: 1 });
  table.move(0, "build typo_alley");
  expect(table.legal(0)).toEqual(["sell_house typo_alley", "build hearsay_lane"]);
});

test("the bank has 32 houses and 12 hotels, and a hotel sold in a shortage takes its colour down", async () => {
  const streets = DEEDS.filter(({ kind }) => kind === "street").slice(2);
  const built = (count, level) =>
    Object.fromEntries(streets.slice(0, count).map(({ square_id }) => [square_id, level]));
  expect((await town({ owners: BROWN, buildings: built(8, 4) })).legal(0).join()).not.toContain("build");
  const noHotels = await town({ owners: BROWN, buildings: { ...built(12, 5), typo_alley: 4, hearsay_lane: 4 } });
  expect(noHotels.legal(0).join()).not.toContain("build");
  const short = await town({ owners: BROWN, buildings: { ...built(10, 3), typo_alley: 5, hearsay_lane: 5 } });
  short.play("sell_house typo_alley");
  expect([short.state.buildings, short.cash()[0]]).toMatchObject([{ typo_alley: 1, hearsay_lane: 1 }, 1700]);
});

test("a creditor gets only what the bankrupt has, with the mortgages still on it", async () => {
  const owners = { typo_alley: 1, hearsay_lane: 1, dawn_station: 0 };
  const table = await town({ owners, buildings: { typo_alley: 5, hearsay_lane: 5 }, mortgaged: ["dawn_station"] }, [
    { cash: 40 },
  ]);
  table.move(0, "roll", 1, 2);
  expect([table.show().phase, table.cash()]).toEqual(["debt", [40, 1500, 1500]]);
  table.play("bankrupt");
  expect([table.cash(), table.view(1).assets.dawn_station]).toMatchObject([
    [0, 1530, 1500],
    { owner: "B", mortgaged: true },
  ]);
});

test("a debt is paid once the cash is raised, and the bank auctions what a bankrupt leaves it", async () => {
  const saved = await town({ owners: { dawn_station: 0 } }, [{ cash: 150 }]);
  saved.move(0, "roll", 1, 3);
  saved.play("mortgage dawn_station");
  expect([saved.cash()[0], saved.state.mover]).toEqual([50, 1]);
  const ruined = await town({ owners: { dawn_station: 0 } }, [{ cash: 0 }]);
  ruined.move(0, "roll", 1, 3);
  ruined.play("bankrupt");
  expect(ruined.show().auction).toMatchObject({ square_id: "dawn_station" });
});

test("no turn count ends the game", async () => {
  const table = await town({ turn_number: 5000 });
  table.move(0, "roll", 4, 6);
  expect(table.show()).toMatchObject({ phase: "await_roll", winner: null });
});
