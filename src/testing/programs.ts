import { spawnSync } from "node:child_process";

/** Whether tests that need a program must be skipped, which is then said. In CI they run, and fail if it is missing. */
export function lacks(program, ...args) {
  if (process.env.CI || spawnSync(program, args, { stdio: "ignore" }).status === 0) return false;
  console.warn(`Skipping the tests that need ${program}, which is missing or does not work here.`);
  return true;
}

/** Bubblewrap may be installed and still not be allowed to make a namespace. */
export const lacksSandbox = () => lacks("bwrap", "--unshare-all", "--ro-bind", "/", "/", "true");
