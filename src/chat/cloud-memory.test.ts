import { expect, test } from "vitest";
import { PROTOCOLS } from "../seats/testing/protocols.ts";
import { onPrompts, rig, startScript } from "../seats/testing/rig.ts";

test.each([
  ["openai_local", true],
  ["groq", false],
])("whether %s is shown what the memory holds: %s", async (adapter, shown) => {
  const { nexus, prompts } = rig(await startScript(onPrompts(({ body }) => PROTOCOLS[adapter].reply("Hm.", body))));
  await nexus.call("chat.turn", { message: "remember that my bike is vermilion" });
  await nexus.call("chat.turn", { message: "What colour is my bike?", seat: `${adapter}:m` });
  expect(prompts().map(({ body }) => JSON.stringify(body).includes("vermilion"))).toEqual([shown]);
});
