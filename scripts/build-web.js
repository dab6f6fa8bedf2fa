// Builds the console into dist/web, unless nothing that went into it has changed since.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";

const SOURCES = "node_modules/.cache/web-sources.json";
const SETTINGS = ["package-lock.json", "web/vite.config.ts"];

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

/** Gives the files that it is made of. */
export async function buildWeb() {
  const built = modified("dist/web/index.html");
  const known = existsSync(SOURCES) && JSON.parse(readFileSync(SOURCES, "utf8")).map((path) => resolve(path));
  if (known && [...known, ...SETTINGS].every((path) => modified(path) < built)) return known;

  // A test runner's NODE_ENV would give Vue's development build.
  process.env.NODE_ENV = "production";
  const { build } = await import("vite");
  const { output } = await build({ root: "web" });
  const ids = output.flatMap(({ moduleIds = [] }) => moduleIds).map((id) => id.split("?")[0]);
  const sources = [...new Set(ids)].filter((id) => !id.startsWith("\0") && existsSync(id));
  mkdirSync("node_modules/.cache", { recursive: true });
  writeFileSync(SOURCES, JSON.stringify(sources.map((path) => relative(".", path))));
  return sources;
}
