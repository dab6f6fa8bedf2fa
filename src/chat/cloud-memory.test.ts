import { expect, test } from "vitest";
import { protect } from "../scrubber/scrub.ts";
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

test("an earlier turn loses a secret that was not known for one when it was stored", async () => {
  const { nexus, prompts } = rig(await startScript(onPrompts(({ body }) => PROTOCOLS.groq.reply("Hm.", body))));
  const { session } = await nexus.call("chat.turn", { message: "remember that my bike opens with vermilion-otter" });
  protect("vermilion-otter");
  await nexus.call("chat.turn", { message: "And now?", seat: "groq:m", session });
  const sent = JSON.stringify(prompts());
  expect(sent).toContain("my bike opens with <REDACTED:CREDENTIAL:1>");
  expect(sent).not.toContain("otter");
});
