// Bundles src/ as CommonJS, which Node starts faster than ES modules, with a chunk for each lazy import.
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { buildWeb } from "./build-web.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

// A user waits for these to load, and a tree-shaken copy loads several times quicker.
const INLINED = [
  "@earendil-works/pi-tui",
  "chrono-node",
  "mathjs",
  "commander",
  "eventsource-parser",
  "smol-toml",
  "stemmer",
  "zod",
];
const { dependencies, optionalDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const external = Object.keys({ ...dependencies, ...optionalDependencies }).filter((name) => !INLINED.includes(name));

// First, because ./nexus takes a fresh dist/nexus.cjs to mean that all is built.
const webModules = await buildWeb();

const { output } = await build({
  input: { nexus: "src/fronts/cli/main.ts", index: "src/index.ts" },
  platform: "node",
  external: (id) => external.some((name) => id === name || id.startsWith(`${name}/`)),
  output: {
    dir: "dist",
    format: "cjs",
    entryFileNames: "[name].cjs",
    chunkFileNames: "chunks/[name]-[hash].cjs",
    minify: true,
  },
});

const current = new Set(output.map(({ fileName }) => fileName));
for (const name of readdirSync("dist/chunks")) if (!current.has(`chunks/${name}`)) rmSync(`dist/chunks/${name}`);
chmodSync("dist/nexus.cjs", 0o755);

const modules = [...output.flatMap(({ moduleIds = [] }) => moduleIds), ...webModules];
const bundled = new Set(modules.flatMap((id) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id) ?? []));
const notices = [...bundled].sort().map((folder) => {
  const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
  return [`${name} (${license})`, ...files.map((file) => readFileSync(`${folder}/${file}`, "utf8"))].join("\n\n");
});
writeFileSync("dist/THIRD_PARTY_NOTICES", notices.join("\n\n"));
