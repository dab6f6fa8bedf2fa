import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { spawnCli } from "../testing/nexus.ts";
import { lacksSandbox } from "../testing/programs.ts";
import { PHASES } from "./store/trace.ts";
import { does, fileItem, hire } from "./testing/crew.ts";

/** Runs ada through the built library, and dies as a phase begins, or midway through the cycle's transaction. */
const DIE_IN = `
  const [moment] = process.argv.slice(1);
  const die = () => process.kill(process.pid, "SIGKILL");
  const { stringify } = JSON;
  JSON.stringify = (value, ...rest) => (value?.event === moment ? die() : stringify(value, ...rest));
  const onProgress = ({ name }) => name.endsWith(moment) && die();
  require("./dist/index.cjs").openRuntime().call("agent.run", { name: "ada", until_done: true }, { onProgress });
`;

// The worst model for this test: it asks for the same side effect whatever it is told.
const insistOn = (command) => () => does("shell", { command });

test.skipIf(lacksSandbox()).each([...PHASES, "item_passed"])(
  "kill -9 at %s applies no half cycle and repeats no side effect",
  async (moment) => {
    const ada = await hire(insistOn("echo x >> log"));
    await ada.job(fileItem("log"));
    await ada.job(fileItem("never"));
    const child = spawn(process.execPath, ["-e", DIE_IN, moment], {
      env: { PATH: process.env.PATH, NEXUS_HOME: ada.home },
    });
    expect(await once(child, "close")).toEqual([null, "SIGKILL"]);

    const acted = existsSync(ada.path("log"));
    expect(acted).toBe(["judge", "write", "pulse", "item_passed"].includes(moment));
    expect(await ada.call("status")).toMatchObject({
      agent: { status: "crashed", cycle: 0 },
      decisions: [],
      memory: { episodic: 0 },
    });
    expect(await ada.rows("cycle > 0")).toEqual([]);
    expect(await ada.states()).toEqual(["open", "open"]);

    await ada.run(acted ? 5 : 1);
    expect(readFileSync(ada.path("log"), "utf8")).toBe("x\n");
    expect(await ada.states()).toEqual(["passed", "open"]);
    expect((await ada.acts()).includes("action=shell;result=interrupted")).toBe(acted);
    expect(await ada.rows("body ->> 'action' = 'restart_marker'")).toHaveLength(1);
  },
);

test.skipIf(lacksSandbox())(
  "an approved action that is killed as it runs is reported, and needs a new approval",
  async () => {
    const ada = await hire(insistOn("echo x >> log; sleep 30"), { allow: [] });
    await ada.job(fileItem("never"));
    await ada.run();
    await ada.call("decide", { id: 1, decision: "approve" });
    const { child, closed } = spawnCli(["agent", "run", "ada"], { home: ada.home });
    await expect
      .poll(() => existsSync(ada.path("log")) && readFileSync(ada.path("log"), "utf8"), { timeout: 30_000 })
      .toBe("x\n");
    child.kill("SIGKILL");
    await closed;

    expect((await ada.run()).ended).toBe("awaiting_operator");
    expect(ada.model.calls.at(-1).last).toContain("It may have taken effect");
    expect(await ada.pending()).toMatchObject([{ id: 2, reason: expect.stringContaining("An earlier run ended") }]);
    expect(readFileSync(ada.path("log"), "utf8")).toBe("x\n");
  },
);
