import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { tempDir, testRuntime } from "../testing/nexus.ts";
import { fileItem } from "./testing/crew.ts";

const seats = process.env.NEXUS_LIVE_SEATS?.split(/\s+/).filter(Boolean) ?? [];

// A small model may well fail the job, so this checks that its decisions are read and that the verdict is true.
test.each(seats)("%s drives an agent", async (seat) => {
  const nexus = testRuntime();
  const workspace = tempDir();
  await nexus.call("agent.create", { name: "ada", seat, workspace, allow: ["write", "edit", "shell"] });
  await nexus.call("agent.job", { name: "ada", title: "Write a greeting", items: [fileItem("hello.txt")] });
  await nexus.call("agent.run", { name: "ada", cycles: 6 });
  const { jobs, decisions } = await nexus.call("agent.status", { name: "ada" });
  expect(decisions).not.toEqual([]);
  expect(jobs[0].items[0].state === "passed").toBe(existsSync(`${workspace}/hello.txt`));
});
