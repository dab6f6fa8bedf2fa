import { expect, test, vi } from "vitest";
import { KEY, rig, startScript } from "../../../seats/testing/rig.ts";
import { filesHolding } from "../../../testing/nexus.ts";
import { guidedSetup } from "./guided-setup.ts";

// A person who agrees to use OpenAI's key alone, and seats all that is offered.
vi.mock("@clack/prompts", () => ({
  intro() {},
  log: { info() {} },
  confirm: async ({ message }) => message.startsWith("OPENAI_API_KEY"),
  multiselect: async ({ options }) => options.map(({ value }) => value),
  text: async ({ defaultValue }) => defaultValue,
}));

test("setup uses a key only after a yes, offers the live list, and stores only the variable's name", async () => {
  const { nexus, sent, home } = rig(
    await startScript(() => ({ data: [{ id: "new-model" }, { id: "some-embedding" }] })),
  );
  const cli = { runtime: nexus, signal: new AbortController().signal };
  expect(await guidedSetup(cli, [], [], "main")).toEqual({ name: "main", seats: ["openai:new-model"] });
  expect(sent.map(({ url }) => url)).toEqual(["https://api.openai.com/v1/models"]);
  expect((await nexus.call("auth.list", {})).profiles).toMatchObject([{ source: { env_var: "OPENAI_API_KEY" } }]);
  expect(filesHolding(home, KEY)).toEqual([]);
});
