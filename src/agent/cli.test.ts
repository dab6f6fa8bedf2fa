import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startModel } from "../testing/model-server.ts";
import { runCli, spawnCli, tempDir } from "../testing/nexus.ts";
import { lacksSandbox } from "../testing/programs.ts";
import { BROKEN_REPOSITORY, closes, does, inTurn } from "./testing/crew.ts";

async function create(reply, files, ...flags) {
  const home = tempDir();
  const workspace = tempDir(files);
  const model = await startModel(reply);
  const agent = (...args) => runCli(["agent", ...args], { home });
  const made = await agent("create", "Ada", "-m", model.seats("m")[0], "--workspace", workspace, ...flags);
  expect(made).toMatchObject({ code: 0, stderr: "" });
  return { home, workspace, model, agent };
}

test.skipIf(lacksSandbox())(
  "an agent fixes a failing test, and its item closes only when the command passes",
  async () => {
    const fix = 'TARGET { output: "edit" }\nTOKENS { path: sum.js | old: "a - b" | new: "a + b" }';
    const reply = inTurn(closes(), does("read", { path: "sum.js" }), `Here goes:\n\`\`\`rpp\n${fix}\n\`\`\``, closes());
    const { agent, workspace, model } = await create(reply, BROKEN_REPOSITORY, "--allow", "edit");
    await agent("job", "ada", "Fix sum", "--item", "Make the test pass", "--check", "command_exits_zero:node test.js");

    const { code, stdout, stderr } = await agent("run", "ada", "--until-done");
    expect({ code, stdout }).toEqual({ code: 0, stdout: "ada ran 4 cycles. It has no job left.\n" });
    expect(stderr).toMatch(/1 +job item_failed_iterating[\s\S]*3 +act +action=edit;result=ok[\s\S]*4 +job item_passed/);
    expect(model.calls[1].last).toContain("-1 == 5");
    expect(readFileSync(join(workspace, "sum.js"), "utf8")).toContain("a + b");
    expect((await agent("status", "ada")).stdout).toMatch(
      /Job 1 \(closed full\): Fix sum\n {2}\[x\] 1\. Make the test/,
    );
    const sql = "SELECT output_summary FROM trace WHERE phase = 'act' AND cycle = ?";
    expect((await agent("trace", "ada", "--sql", sql, "--param", "2")).stdout).toBe(
      "output_summary\naction=read;result=ok\n",
    );
  },
);

test("a dangerous tool waits for approval, shown as a diff, and a sleeping agent goes on when it is given", async () => {
  const write = does("write", { path: "report.md", content: "All well.\u001b[2J\n" });
  const { agent, workspace, home } = await create(inTurn(write), {});
  await agent("job", "ada", "Write a report", "--check", "file_exists:report.md");
  const held = await agent("run", "ada", "--until-done");
  expect(held.code).toBe(3);
  expect(held.stdout).toContain("| +All well.\\u{1b}[2J");
  expect(held.stdout).toContain("nexus agent approve ada 1");
  expect(existsSync(join(workspace, "report.md"))).toBe(false);

  const { closed } = spawnCli(["agent", "run", "ada"], { home });
  await agent("approve", "ada");
  await expect.poll(async () => (await agent("list")).stdout, { timeout: 30_000 }).toMatch(/ada +paused_no_jobs/);
  expect(existsSync(join(workspace, "report.md"))).toBe(true);
  await agent("stop", "ada");
  expect(await closed).toEqual([0, null]);
});
