import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { startServer } from "../../testing/model-server.ts";
import { fakeKey, tempDir } from "../../testing/nexus.ts";
import { lacksSandbox } from "../../testing/programs.ts";
import { workshop } from "../testing/workshop.ts";

function sandbox({ limits = "", ...options } = {}) {
  const shop = workshop({ trust: true, config: `[tools.sandbox]\n${limits}`, ...options });
  const sh = (command, call) => shop.use("shell", { command }, call);
  return { ...shop, sh, node: (code) => sh(`node -e '${code}'`) };
}

test("with no sandbox to be had, shell is refused with the remedy, even on trust", async () => {
  const { sh, workspace } = sandbox({ env: { PATH: tempDir() } });
  expect(await sh("touch ran")).toMatchObject({ outcome: "denied", text: expect.stringMatching(/Install|Linux/) });
  expect(readdirSync(workspace)).toEqual([]);
});

describe.skipIf(lacksSandbox())("a sandboxed command", () => {
  test("writes in the workspace and nowhere else", async () => {
    const outside = tempDir();
    const { sh, node, workspace, contents } = sandbox();
    symlinkSync(outside, join(workspace, "door"));
    expect(await sh("echo kept > inside.txt")).toMatchObject({ outcome: "ok", exit_code: 0 });
    expect(contents("inside.txt")).toBe("kept\n");
    expect((await sh(`echo x > ${outside}/a`)).outcome).toBe("error");
    expect((await sh("echo x > door/b")).outcome).toBe("error");
    await node(`fs.mkdirSync("${outside}", {recursive: true}); fs.writeFileSync("${outside}/c", "x")`);
    expect(readdirSync(outside)).toEqual([]);
  });

  test("sees neither the home folder nor the environment", async () => {
    const home = tempDir({ "diary.txt": "planted words" });
    const { sh, node } = sandbox({ env: { HOME: home, PLANTED: "planted words" } });
    expect((await node(`console.log(fs.readFileSync("${home}/diary.txt", "utf8"))`)).text).toContain("ENOENT");
    expect((await sh("env | cut -d= -f1 | sort | grep -v 'SHLVL\\|^_' | xargs")).text).toBe("HOME LANG PATH PWD");
    expect((await sandbox({ workspace: home, env: { HOME: home } }).sh("cat diary.txt")).outcome).toBe("denied");
  });

  test("cannot read, move or change state and credentials that lie in the workspace", async () => {
    const files = { "a/state/config.toml": "# planted", ".env": "planted", ".git/config": "mine" };
    const workspace = tempDir(files);
    const { sh, contents } = sandbox({ workspace, home: join(workspace, "a/state") });
    await sh("mv a b; mv .env env; mv .git git; echo x > .git/config; echo x > a/state/config.toml");
    expect((await sh("cat .env env */state/config.toml")).text).not.toContain("planted");
    for (const [name, text] of Object.entries(files)) expect(contents(name)).toBe(text);
  });

  test("cannot reach a loopback listener", async () => {
    let requests = 0;
    const origin = await startServer((_, response) => response.end(String(++requests)));
    const { text } = await sandbox().node(`http.get("${origin}").on("error", (error) => console.log(error.code))`);
    expect(text).toBe("ECONNREFUSED");
    expect(await (await fetch(origin)).text()).toBe("1");
  });

  test("dies with all its children at the time limit, or on a cancel", async () => {
    const ticking = "setsid sh -c 'while :; do echo . >> ticks; sleep 0.02; done' >/dev/null 2>&1 & sleep 30";
    const timed = sandbox({ limits: "seconds = 1" });
    const cancelled = sandbox();
    const stop = new AbortController();
    const running = expect(cancelled.sh(ticking, { signal: stop.signal })).rejects.toMatchObject({ code: "cancelled" });
    expect((await timed.sh(ticking)).outcome).toBe("timeout");
    await vi.waitFor(() => cancelled.contents("ticks"), 5000);
    stop.abort();
    await running;
    await sleep(100);
    const ticks = () => [timed, cancelled].map(({ contents }) => contents("ticks"));
    const before = ticks();
    await sleep(200);
    expect(ticks()).toEqual(before);
  });

  test("is held to its CPU, memory, file and descriptor limits", async () => {
    const { sh, node, contents } = sandbox({
      limits: "cpu_seconds = 1\nmemory_mb = 256\nfile_mb = 1\ndescriptors = 64",
    });
    const [cpu, small, large, descriptors] = await Promise.all([
      sh("while :; do :; done"),
      node("console.log(Buffer.alloc(2e7).length)"),
      node("Buffer.alloc(4e8)"),
      node('for (let n = 0; n < 100; n++) fs.openSync(".")'),
      sh("head -c 3000000 /dev/zero > big"),
    ]);
    expect(cpu).toMatchObject({ outcome: "error", exit_code: 137 });
    expect(small.text).toBe("20000000");
    expect(large.text).toContain("allocation failed");
    expect(descriptors.text).toContain("EMFILE");
    expect(contents("big")).toHaveLength(1024 * 1024);
  });

  test("has its output scrubbed, then cut at 8,192 bytes", async () => {
    const { text } = await sandbox().node(`console.log("x".repeat(8170), "${fakeKey()}", "é".repeat(1e5))`);
    expect(text).not.toContain("Fake0");
    expect(Buffer.byteLength(text.replace("\n[cut at 8192 bytes]", ""))).toBeLessThanOrEqual(8192);
    expect(text).toContain("[cut at 8192 bytes]");
  });

  test("must pass the lists too, where deny wins", async () => {
    const { sh } = sandbox({ limits: 'allow_commands = ["echo", "cat"]\ndeny_commands = ["cat"]' });
    expect((await sh("echo cat 2>&1")).text).toBe("cat");
    for (const command of ["echo a | /bin/cat", "echo $(ls)"]) expect((await sh(command)).outcome).toBe("denied");
  });

  test("git reads the repository, and a program named in its settings changes nothing", async () => {
    const { use, workspace } = workshop({ files: { "a.txt": "one\n" } });
    const git = (...args) => execFileSync("git", args, { cwd: workspace, env: { PATH: process.env.PATH } });
    git("init", "-q");
    git("add", ".");
    git("-c", "user.name=T", "-c", "user.email=t@example.org", "commit", "-qm", "First step");
    git("config", "core.fsmonitor", "touch ran #");
    expect((await use("git", { command: 'log --format="%s by %an"' })).text).toBe("First step by T");
    await use("git", { command: "status" });
    await use("git", { command: "branch other" });
    expect((await use("git", { command: "commit -m x" })).outcome).toBe("denied");
    expect(existsSync(join(workspace, "ran"))).toBe(false);
    expect(existsSync(join(workspace, ".git/refs/heads/other"))).toBe(false);
  });

  test("git reads a linked worktree's repository, but none that a .git file merely names", async () => {
    const main = tempDir({ "a.txt": "one\n" });
    const workspace = join(tempDir(), "linked");
    const git = (...args) => execFileSync("git", args, { cwd: main, env: { PATH: process.env.PATH } });
    git("init", "-q");
    git("add", ".");
    git("-c", "user.name=T", "-c", "user.email=t@example.org", "commit", "-qm", "First step");
    git("worktree", "add", "-q", workspace);
    writeFileSync(join(workspace, "a.txt"), "two\n");
    expect((await workshop({ workspace }).use("diff")).text).toContain("-one\n+two");
    const { sh } = sandbox({ workspace });
    expect((await sh(`touch ${main}/.git/planted; cat ${main}/a.txt`)).text).not.toContain("one");
    expect(existsSync(join(main, ".git/planted"))).toBe(false);
    for (const named of [".git", ".git/worktrees/linked"]) {
      const { use } = workshop({ files: { ".git": `gitdir: ${main}/${named}\n` } });
      expect((await use("git", { command: "log" })).text).toContain("not a git repository");
    }
  });
});
