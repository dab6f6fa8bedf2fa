// Bundles src/ as CommonJS, which Node starts faster than ES modules, with a chunk for each lazy import.
import { chmodSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

// These load on the way to a first answer, where a tree-shaken copy is several times quicker.
const INLINED = ["chrono-node", "mathjs", "commander", "eventsource-parser", "smol-toml", "stemmer", "zod"];
const { dependencies, optionalDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const external = Object.keys({ ...dependencies, ...optionalDependencies }).filter((name) => !INLINED.includes(name));

const { output } = await build({
  input: { nexus: "src/fronts/cli/main.ts", index: "src/index.ts" },
  platform: "node",
  external: (id) => external.some((name) => id === name || id.startsWith(`${name}/`)),
  output: {
    dir: "dist",
    format: "cjs",
    entryFileNames: "[name].cjs",
    chunkFileNames: "chunks/[name]-[hash].cjs",
    minify: { mangle: false },
  },
});

const current = new Set(output.map(({ fileName }) => fileName));
for (const name of readdirSync("dist/chunks")) if (!current.has(`chunks/${name}`)) rmSync(`dist/chunks/${name}`);
chmodSync("dist/nexus.cjs", 0o755);
