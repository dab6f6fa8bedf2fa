import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startModel } from "../testing/model-server.ts";
import { runCli, tempDir } from "../testing/nexus.ts";
import { readChange } from "./git.ts";
import { DIFF, finding, OVERRUN, repository, reviewer } from "./testing/changes.ts";

test("a piped diff exits 1 only on a confirmed finding at or above --fail-on", async () => {
  const lone = finding(12, "A lone worry.", "critical");
  const vote = (model) => (model === "ann" ? "critical" : "reject");
  const model = await startModel(reviewer({ ann: [lone, OVERRUN], bob: [OVERRUN], cyd: [OVERRUN] }, vote));
  const seats = model.seats("ann", "bob", "cyd").flatMap((seat) => ["-m", seat]);
  const review = (...args) => runCli(["review", ...seats, ...args], { input: DIFF });
  const [text, json] = await Promise.all([review(), review("--fail-on", "critical", "--json")]);
  expect([text.code, json.code]).toEqual([1, 0]);
  expect(text.stdout).toMatch(
    /^1 confirmed finding, 1 unconfirmed\n.*HIGH {2}src\/cart.js:11 {2}3 of 3.*Unconfirmed.*A lone worry.*bob disagrees/s,
  );
  expect(JSON.parse(json.stdout).result.findings).toHaveLength(2);
});

test("git gives the working tree with its new files, one commit, a range or a merge", async () => {
  const { cwd, git } = repository({ "a.js": "one\n", "sub/b.js": "two\n", ".gitignore": "*.log\n" });
  const read = async (request = {}) => (await readChange({ repo: join(cwd, "sub"), ...request })).diff;
  await expect(read()).rejects.toThrow("Nothing is uncommitted");
  git("config", "diff.noprefix", "true");
  git("config", "diff.external", "false");
  git("checkout", "-b", "topic");
  writeFileSync(join(cwd, "a.js"), "changed\n");
  writeFileSync(join(cwd, "new é.js"), "fresh\n");
  writeFileSync(join(cwd, "run.log"), "ignored\n");
  symlinkSync(join(tempDir({ x: "outside" }), "x"), join(cwd, "link"));
  expect(await read()).toMatch(/b\/a\.js.*\+changed.*b\/new é\.js.*\+fresh/s);
  expect(await read()).not.toMatch(/ignored|outside/);

  git("add", ".");
  git("commit", "-m", "Change a");
  writeFileSync(join(cwd, "sub/b.js"), "later\n");
  git("commit", "-am", "Change b");
  expect(await readChange({ repo: cwd, rev: "HEAD" })).toMatchObject({
    subject: expect.stringMatching(/^commit \w+ Change b$/),
    diff: expect.not.stringContaining("changed"),
  });
  expect(await read({ rev: "main" })).toContain("+one");
  expect(await read({ rev: "main...HEAD", paths: ["b.js"] })).not.toContain("changed");
  git("checkout", "main");
  git("merge", "--no-ff", "topic", "-m", "Merge");
  for (const rev of ["HEAD", "HEAD~1..HEAD"]) expect(await read({ rev })).toMatch(/\+changed.*\+later/s);
  for (const rev of ["--output=x", "HEAD:a.js", "nonesuch"])
    await expect(read({ rev })).rejects.toThrow(/commit or (a )?range/);
  await expect(readChange({ repo: tempDir() })).rejects.toThrow("not a git repository");
});

test("under a root, git shows nothing of the repository above it", async () => {
  const { cwd } = repository({ "above.js": "hidden\n", "sub/b.js": "two\n" });
  for (const name of ["above.js", "new.js"]) writeFileSync(join(cwd, name), "hidden too\n");
  writeFileSync(join(cwd, "sub/c.js"), "shown\n");
  const scope = { cwd: join(cwd, "sub"), roots: [join(cwd, "sub")] };
  for (const request of [{}, { paths: [":/"] }, { paths: [".."] }, { rev: "HEAD", paths: [":/"] }]) {
    expect((await readChange({ repo: ".", ...request }, scope)).diff).not.toContain("hidden");
  }
  await expect(readChange({ repo: ".." }, scope)).rejects.toThrow("outside the folders");
});
