import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { runCli } from "../../../testing/nexus.ts";

test("bash completes commands, subcommands and flags", async () => {
  const { stdout: script } = await runCli(["completions", "bash"]);
  const complete = (...words) => {
    const call = `COMP_WORDS=(nexus ${words.join(" ")}); COMP_CWORD=${words.length}; _nexus; echo "\${COMPREPLY[*]}"`;
    return execFileSync("bash", ["-c", `${script}\n${call}`], { encoding: "utf8" }).trim();
  };
  expect(complete("ju")).toBe("judge");
  expect(complete("stenographer", "ve")).toBe("verify");
  expect(complete("ask", "why", "--dry")).toBe("--dry-run");
});
