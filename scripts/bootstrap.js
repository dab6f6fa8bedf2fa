// Installs and builds a checkout for ./nexus. It runs before any dependency exists.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const LOCK = "dist/.bootstrap";
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function step(notice, command, args) {
  console.error(`nexus: ${notice}…`);
  const { status, stdout, stderr, error } = spawnSync(command, args, { encoding: "utf8" });
  if (status === 0) return;
  console.error(error?.message ?? stdout + stderr);
  console.error(`nexus: ${notice} failed. Fix the cause above and run the command again.`);
  process.exit(2);
}

/** Two first runs at once, as in a pipeline, take turns. A lock whose holder has died is taken over. */
function takeTurn() {
  try {
    writeFileSync(LOCK, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (error.code !== "EEXIST") throw error;
  }
  try {
    process.kill(Number(readFileSync(LOCK, "utf8")), 0);
  } catch {
    rmSync(LOCK, { force: true });
  }
  return false;
}

const builtBefore = modified("dist/nexus.cjs");
mkdirSync("dist", { recursive: true });
while (!takeTurn()) await sleep(200);
process.on("exit", () => rmSync(LOCK, { force: true }));

if (modified("dist/nexus.cjs") === builtBefore) {
  if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
    step("installing dependencies", "npm", ["ci", "--ignore-scripts", "--include=dev"]);
  }
  step("building", process.execPath, ["scripts/build.js"]);
}
