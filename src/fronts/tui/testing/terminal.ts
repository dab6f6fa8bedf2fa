import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { BINARY, tempDir } from "../../../testing/nexus.ts";

const PATIENCE = { timeout: 30_000, interval: 25 };

/** A shell in a real terminal: a tmux server on a socket of its own, which ends with the test. */
export async function openTerminal({ home = tempDir(), cwd = home, columns = 80, rows = 24 } = {}) {
  const socket = join(tempDir(), "s");
  const env = { PATH: process.env.PATH, HOME: home, NEXUS_HOME: home, LC_ALL: "C.UTF-8", PS1: "shell$ ", HISTFILE: "" };
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...args], { env, encoding: "utf8" });
  tmux("new-session", "-d", "-c", cwd, "bash", "--norc", ";", "set", "status", "off");
  // The shell writes no history at its end, and its jobs are killed first, so that nothing touches a removed home.
  onTestFinished(() => {
    for (const pid of terminal.jobs()) process.kill(pid, "SIGKILL");
    tmux("kill-server");
  });
  const screen = (...flags) => tmux("capture-pane", "-p", ...flags);
  const terminal = {
    home,
    screen,
    /** A tmux format variable of the pane, such as `alternate_on`. */
    flag: (name) => tmux("display-message", "-p", `#{${name}}`).trim(),
    /** The ids of the processes that this shell has started. */
    jobs: () => (String(spawnSync("pgrep", ["-P", terminal.flag("pane_pid")]).stdout).match(/\d+/g) ?? []).map(Number),
    resize: (x, y) => tmux("resize-window", "-x", String(x), "-y", String(y)),
    press: (...keys) => tmux("send-keys", ...keys),
    type: (text) => tmux("send-keys", "-l", "--", text),
    paste: (text) => tmux("set-buffer", "--", text, ";", "paste-buffer", "-p"),
    async sees(wanted) {
      await expect.poll(screen, PATIENCE).toMatch(wanted);
      return screen();
    },
    loses: (unwanted) => expect.poll(screen, PATIENCE).not.toMatch(unwanted),
    /** Types a line, and waits for what should follow. */
    enter(line, wanted = "") {
      tmux("send-keys", "-l", "--", line, ";", "send-keys", "Enter");
      return terminal.sees(wanted);
    },
    start: (...args) =>
      terminal.enter(`clear; "${process.execPath}" "${BINARY}" ${args.join(" ")}; echo "exit $?"`, " NEXUS · "),
  };
  terminal.resize(columns, rows);
  await terminal.sees("shell$");
  return terminal;
}
