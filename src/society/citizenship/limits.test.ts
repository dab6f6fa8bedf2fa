import { expect, test } from "vitest";
import { fakeKey, testRuntime } from "../../testing/nexus.ts";
import { naturalise } from "./testing/citizens.ts";

const member = (member_id, model_id = member_id) => ({ member_id, model_id });

async function withCitizens(...ids) {
  const nexus = testRuntime({ inMemory: true });
  for (const id of ids) await naturalise(nexus, id);
  return nexus;
}

test("only the very id and model that passed may sit in a citizens' mode", async () => {
  const nexus = await withCitizens("Ada");
  await nexus.call("citizen.begin", { citizen_id: "Bo", model_id: "Bo" });
  const chat = (who) => nexus.call("actor.chat", { member: who, message: "Hi", mode: "citizen_play" });
  await chat(member("Ada"));
  for (const who of [member("Ada", "grander"), member("Cy", "Ada")])
    await expect(chat(who)).rejects.toMatchObject({ code: "citizen_mode_requires_registration" });
  await expect(chat(member("Bo"))).rejects.toMatchObject({ code: "citizen_mode_access_denied" });
});

test("candidates on parole hold no Council, and a paper with a secret is not graded", async () => {
  const nexus = await withCitizens();
  const ids = ["Ada", "Bo", "Cy"];
  for (const id of ids) await nexus.call("citizen.begin", { citizen_id: id, model_id: id });
  const council = { question: "Out?", members: ids.map((id) => member(id)), mode: "citizenship_parole" };
  await expect(nexus.call("council.run", council)).rejects.toThrow(/parole/i);
  await expect(nexus.call("citizen.exam.submit", { citizen_id: "Ada", source: fakeKey() })).rejects.toThrow("secret");
  expect((await nexus.call("citizen.status", {})).citizens.Ada.exam_attempts).toBe(0);
});

test.each(["upside_down", "trap_base", "auth"])("a citizen cannot move to %s", async (target_region_id) => {
  const moving = (await withCitizens("Ada")).call("citizen.move", { citizen_id: "Ada", target_region_id });
  await expect(moving).rejects.toMatchObject({ code: "citizen_region_restricted" });
});

test("independence needs three citizens, and the consent of each", async () => {
  const nexus = await withCitizens("Ada", "Bo");
  const declares = async (citizen_id, choice = "CONSENT") =>
    (await nexus.call("citizen.independence.ballot", { citizen_id, choice })).declared;
  expect([await declares("Ada"), await declares("Bo")]).toEqual([false, false]);
  await naturalise(nexus, "Cy");
  expect([await declares("Ada"), await declares("Cy", "WITHHOLD"), await declares("Cy")]).toEqual([false, false, true]);
});
