// Bundles src/ as CommonJS, which Node starts faster than ES modules, with a chunk for each lazy import.
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import Module from "node:module";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "rolldown";
import { buildWeb } from "./build-web.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const CHUNK = "chunks/[name]-[hash].cjs";

// Every other library is bundled, since a tree-shaken copy with its bytecode loads several times quicker. These find
// files of their own when they run, or are large and seldom used.
const EXTERNAL = ["@napi-rs/keyring", "@photostructure/sqlite", "bullmq", "ioredis", "mammoth", "unpdf"];

// First, because ./nexus takes a fresh dist/nexus.cjs to mean that all is built.
const webModules = await buildWeb();

const { output } = await build({
  input: { main: "src/fronts/cli/main.ts", index: "src/index.ts" },
  platform: "node",
  external: EXTERNAL,
  output: {
    dir: "dist",
    format: "cjs",
    entryFileNames: ({ name }) => (name === "index" ? "index.cjs" : CHUNK),
    chunkFileNames: CHUNK,
    dynamicImportInCjs: false,
    // With names and lines, so that a program that lets an error escape shows a stack that can be read.
    minify: { compress: false, mangle: false, codegen: { removeWhitespace: false } },
    comments: false,
  },
});
const chunks = output.map(({ fileName }) => fileName).filter((name) => name.startsWith("chunks/"));

for (const chunk of chunks) {
  // V8 would otherwise leave each function until its first call, and it takes bytecode only under its usual flags.
  setFlagsFromString("--no-lazy");
  const script = new Script(Module.wrap(readFileSync(`dist/${chunk}`, "utf8")), { filename: chunk });
  setFlagsFromString("--lazy");
  writeFileSync(`dist/${chunk}.bytecode`, script.createCachedData());
}

const define = {
  MAIN_CHUNK: JSON.stringify(output.find(({ isEntry, name }) => isEntry && name === "main").fileName),
  BUILT_BY: JSON.stringify(`${process.version} ${process.platform} ${process.arch}`),
};
await build({
  input: "src/fronts/cli/launch.ts",
  platform: "node",
  transform: { define },
  output: { file: "dist/nexus.cjs", format: "cjs" },
});
for (const name of readdirSync("dist/chunks"))
  if (!chunks.includes(`chunks/${name.replace(/\.bytecode$/, "")}`)) rmSync(`dist/chunks/${name}`);
chmodSync("dist/nexus.cjs", 0o755);

const modules = [...output.flatMap(({ moduleIds = [] }) => moduleIds), ...webModules];
const bundled = new Set(modules.flatMap((id) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id) ?? []));
const notices = [...bundled].sort().map((folder) => {
  const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
  return [`${name} (${license})`, ...files.map((file) => readFileSync(`${folder}/${file}`, "utf8"))].join("\n\n");
});
writeFileSync("dist/THIRD_PARTY_NOTICES", notices.join("\n\n"));
