import { expect, test } from "vitest";
import { BINARY } from "../../testing/nexus.ts";
import { lacks } from "../../testing/programs.ts";
import { openTerminal } from "../tui/testing/terminal.ts";

test.skipIf(lacks("tmux", "-V"))("two people at one terminal each see only their own hand", async () => {
  const terminal = await openTerminal();
  const anns = await terminal.enter(`"${process.execPath}" "${BINARY}" play uno --as Ann --as Bob --seed 1`, "Ann>");
  expect(anns).toContain("red 5");
  const between = await terminal.enter("green 1", "Pass the keyboard to Bob");
  expect(between).toContain("Ann plays green 1");
  expect(between).not.toContain("Your hand");
  const bobs = await terminal.enter("", "Bob>");
  expect(bobs.match(/Your hand/g)).toHaveLength(1);
  expect(await terminal.enter("undo", "Pass the keyboard to Ann")).not.toContain("Ann plays green 1");
  await terminal.enter("quit", "Saved.");
});
