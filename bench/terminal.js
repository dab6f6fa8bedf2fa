// The terminal UI on a real terminal, which is `script` (util-linux).
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cleanEnv, NEXUS } from "./measure.js";

export function openTui(home, args = "", cwd = undefined) {
  const command = `stty rows 50 cols 160; exec "${NEXUS}" tui ${args}`;
  const env = { ...cleanEnv(home), TERM: "xterm-256color" };
  const child = spawn("script", ["-qfec", command, "/dev/null"], { env, cwd, stdio: ["pipe", "pipe", "inherit"] });
  child.on("close", (code) => {
    if (code !== 0) throw new Error(`The terminal UI exited with ${code}.`);
  });
  let watch = () => {};
  child.stdout.setEncoding("utf8").on("data", (chunk) => watch(chunk));
  return {
    /** The milliseconds from sending these keys until the screen is sent this text. */
    until(keys, wanted) {
      const started = performance.now();
      let seen = "";
      child.stdin.write(keys);
      return new Promise((resolve) => {
        watch = (chunk) => {
          seen = seen.slice(-200) + chunk;
          if (seen.includes(wanted)) resolve(performance.now() - started);
        };
      });
    },
    async close() {
      child.stdin.write("\u0015/quit\r");
      await once(child, "close");
    },
  };
}
