// Runs the suites in bench/suites, each in a process of its own. Usage: npm run bench [-- SUITE...]
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { NEXUS } from "./measure.js";

const folder = join(import.meta.dirname, "suites");
const named = process.argv.slice(2);
const suites = named.length > 0 ? named : readdirSync(folder).map((file) => file.replace(/\.js$/, ""));

spawnSync(NEXUS, ["--version"], { stdio: ["ignore", "ignore", "inherit"] });
for (const suite of suites) {
  console.log(`\n# ${suite}`);
  if (spawnSync(process.execPath, [join(folder, `${suite}.js`)], { stdio: "inherit" }).status !== 0)
    process.exitCode = 1;
}
