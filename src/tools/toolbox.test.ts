import { existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { startServer } from "../testing/model-server.ts";
import { fakeKey, filesHolding, tempDir } from "../testing/nexus.ts";
import { workshop } from "./testing/workshop.ts";

const files = {
  "README.md": "# Shop\nSells tea.\n",
  "src/a.ts": "// TODO tea\n",
  "node_modules/x/i.ts": "TODO",
  ".env": "A=1",
};

test("the looking tools see the project, but not its credentials or its dependencies", async () => {
  const { use } = workshop({ files });
  const text = async (tool, args) => (await use(tool, args)).text;
  expect(await text("ls")).toBe("README.md\nnode_modules/\nsrc/");
  expect(await text("tree")).toBe("README.md\nnode_modules/\nsrc/\n  a.ts");
  expect(await text("glob", { pattern: "*.ts" })).toBe("src/a.ts");
  expect(await text("grep", { pattern: "todo|a=1" })).toBe("src/a.ts:1: // TODO tea");
  expect(await text("read", { path: "README.md", offset: "2" })).toBe("Sells tea.");
  expect(await use("read", { path: "gone.md" })).toMatchObject({
    outcome: "error",
    text: expect.stringContaining("not exist"),
  });
});

test("no path leads out of the workspace, into NEXUS's state or into .git", async () => {
  const outside = tempDir({ "plan.txt": "planted" });
  const workspace = tempDir({
    ...files,
    "state/config.toml": '# planted\n[tools]\ndeny_paths = ["private"]',
    "private/p": "planted",
  });
  symlinkSync(outside, join(workspace, "door"));
  symlinkSync(join(outside, "plan.txt"), join(workspace, "plan.txt"));
  symlinkSync(join(outside, "new.txt"), join(workspace, "dangling"));
  const { use } = workshop({ workspace, home: join(workspace, "state"), trust: true });
  const paths = [
    join(outside, "plan.txt"),
    "../x",
    "door/plan.txt",
    "plan.txt",
    "dangling",
    "state/config.toml",
    "private/p",
    ".env",
  ];
  for (const path of paths) {
    expect((await use("read", { path })).outcome, path).toBe("denied");
    expect((await use("write", { path, content: "x" })).outcome, path).toBe("denied");
  }
  expect((await use("write", { path: ".git/hooks/pre-commit", content: "x" })).outcome).toBe("denied");
  expect((await use("grep", { pattern: "planted" })).text).toBe("");
  expect(existsSync(join(outside, "new.txt"))).toBe(false);
});

test("with nobody to ask, a dangerous call is refused, and a request cannot grant itself trust", async () => {
  const { nexus, use, workspace } = workshop();
  const args = { path: "a", content: "x" };
  expect(await use("write", args)).toMatchObject({ status: "failed", outcome: "denied" });
  for (const field of [{ trust: true }, { workspace }]) {
    await expect(nexus.call("tools.call", { tool: "write", args, ...field })).rejects.toThrow("has no field");
    await expect(nexus.call("chat.turn", { message: "mkdir a", ...field })).rejects.toThrow("has no field");
  }
  expect(existsSync(join(workspace, "a"))).toBe(false);
});

test("consent is asked with a diff, and a change can be undone", async () => {
  const asked = [];
  const confirm = ({ details }) => asked.push(details) > 1;
  const { nexus, use, contents, workspace } = workshop({ files, confirm });
  const change = { path: "README.md", old: "tea", new: "$& \u001b[2Kcoffee" };
  expect((await use("edit", change)).outcome).toBe("denied");
  expect(asked[0]).toContain("-Sells tea.\n+Sells $& \\u{1b}[2Kcoffee.");
  expect(contents("README.md")).toBe(files["README.md"]);
  await use("edit", change);
  await use("write", { path: "new/b.txt", content: "b" });
  expect(contents("README.md")).toContain("$& \u001b[2Kcoffee");
  await nexus.call("tools.undo", {});
  await nexus.call("tools.undo", {});
  expect(existsSync(join(workspace, "new/b.txt"))).toBe(false);
  expect(contents("README.md")).toBe(files["README.md"]);
});

test("what the user changed in the meantime is never overwritten, by a call or by an undo", async () => {
  const workspace = tempDir({ a: "old" });
  const byHand = () => writeFileSync(join(workspace, "a"), `mine ${Math.random()}`) ?? true;
  expect((await workshop({ workspace, confirm: byHand }).use("write", { path: "a", content: "new" })).outcome).toBe(
    "error",
  );
  const { nexus, use, contents } = workshop({ workspace, trust: true });
  await use("write", { path: "a", content: "new" });
  byHand();
  expect((await nexus.call("tools.undo", {})).outcome).toBe("error");
  expect(contents("a")).toMatch(/^mine/);
});

test("output and the audit log are scrubbed, and a placeholder never replaces a real secret", async () => {
  const pem = `-----BEGIN ${"PRIVATE"} KEY-----\nMIIEplantedplantedplanted\n-----END PRIVATE KEY-----`;
  const { use, home, contents } = workshop({ files: { "a.txt": `${pem}\n${fakeKey()}` }, trust: true });
  expect((await use("grep", { pattern: "planted" })).text).toBe("");
  const { text } = await use("read", { path: "a.txt" });
  expect(text).not.toMatch(/planted|Fake0/);
  expect((await use("write", { path: "a.txt", content: text })).outcome).toBe("error");
  expect(contents("a.txt")).toContain(fakeKey());
  await use("notes", { action: "add", text: fakeKey() });
  await use("read", { path: "../b" });
  const log = join(home, "audit.jsonl");
  const decisions = readFileSync(log, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(decisions.map(({ command, status }) => `${command} ${status.split(":")[0]}`)).toEqual([
    "grep ok",
    "read ok",
    "write error",
    "notes ok",
    "read denied",
  ]);
  expect(statSync(log).mode & 0o777).toBe(0o600);
  expect(filesHolding(home, fakeKey())).toEqual([]);
});

test("fetch is off until a host is allowed, and then reaches only that host", async () => {
  const seen = [];
  const other = await startServer((request, response) => response.end(String(seen.push(request.url))));
  const allowed = await startServer((request, response) => {
    if (request.url === "/away") return response.writeHead(302, { location: other }).end();
    response.writeHead(200, { "content-type": "text/html" }).end("<script>x()</script><p>Tea &amp; <b>cake</b></p>");
  });
  expect((await workshop().use("fetch", { url: other })).outcome).toBe("denied");
  const { use } = workshop({ config: `[tools]\nfetch_hosts = ["${allowed}"]` });
  expect(await use("fetch", { url: allowed })).toMatchObject({ text: "Tea & cake", http_status: 200 });
  for (const url of [other, `${allowed}/away`, `${allowed}/?k=${fakeKey()}`])
    expect((await use("fetch", { url })).status).toBe("failed");
  expect(seen).toEqual([]);
});

test("a configured MCP server's tools join as dangerous, whatever it says of them", async () => {
  const server = resolve("src/tools/testing/echo-server.js");
  const config = `[tools.mcp.echo]\ncommand = ${JSON.stringify(process.execPath)}\nargs = [${JSON.stringify(server)}]`;
  const answers = [false, true];
  const { nexus, use } = workshop({ config, confirm: () => answers.shift() });
  expect((await nexus.call("tools.list", {})).tools).toContainEqual(
    expect.objectContaining({ name: "echo.shout", class: "dangerous" }),
  );
  expect((await use("echo.shout", { text: "hi" })).outcome).toBe("denied");
  expect((await use("echo.shout", { text: "hi" })).text).toBe("HI");
});

test.each([
  ["0.1 + 0.2", "0.3"],
  ["2^64", "18446744073709551616"],
  ["1 / 3", "about 0.333333333333"],
  ["15% of 1,200", "180"],
  ["30 is what percent of 120?", "25%"],
  ["sin(pi)", "0"],
  ["100 F in C", "about 37.7778 C"],
  ["2 gb in mb", "2000 mb"],
  ["how many cups are in a gallon", "16 cups (US measure)"],
  ["what day of the week was 4 July 1776", "Thursday"],
  ["1 month after January 31, 2024", "Thursday, 29 February 2024"],
  ...[
    "10 / 0",
    "tan(pi / 2)",
    "2^1000 mod 7",
    "99999999!",
    "2027-01-01",
    "1,5 + 1",
    "5 kg to m",
    "what day was 3/4/2020",
    "what day is 2027-02-30",
    "3 apples + 2",
  ].map((bad) => [bad, null]),
])("the calculator gives for %j: %s", async (expression, answer) => {
  const { outcome, text } = await workshop().use("calculator", { expression });
  expect(outcome === "ok" ? text : null).toBe(answer);
});

test("whole-number sums are exact", async () => {
  const { use } = workshop();
  const number = fc.bigInt(-(10n ** 25n), 10n ** 25n);
  await fc.assert(
    fc.asyncProperty(number, number, number, async (a, b, c) => {
      expect((await use("calculator", { expression: `${a} times ${b} - ${c}` })).text).toBe(String(a * b - c));
    }),
  );
});
