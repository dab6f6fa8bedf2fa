#!/usr/bin/env node
// The `nexus` program. It runs the built chunks from the bytecode that the build left for this very Node, if there is
// any, since compiling them takes a fifth of a short command's time.
import { readFileSync } from "node:fs";
import Module, { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Script } from "node:vm";

/** The build fills these in. */
declare const MAIN_CHUNK: string;
declare const BUILT_BY: string;

const requirePackage = createRequire(import.meta.filename);
const sameNode = BUILT_BY === `${process.version} ${process.platform} ${process.arch}`;
const modules = new Map<string, { exports: object }>();

function load(filename: string): object {
  const known = modules.get(filename);
  if (known) return known.exports;
  const module = { exports: {} };
  modules.set(filename, module);
  const folder = dirname(filename);
  const require = (name: string): unknown => (name.startsWith(".") ? load(join(folder, name)) : requirePackage(name));
  const cachedData = sameNode ? readFileSync(`${filename}.bytecode`) : undefined;
  const script = new Script(Module.wrap(readFileSync(filename, "utf8")), { filename, cachedData });
  script.runInThisContext()(module.exports, require, module, filename, folder);
  return module.exports;
}

load(join(import.meta.dirname, MAIN_CHUNK));
