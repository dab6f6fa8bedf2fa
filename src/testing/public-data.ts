import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/** Public data sets and fixtures lie beside the checkout, or where NEXUS_SHARED says. */
export const sharedPath = (name) => join(process.env.NEXUS_SHARED ?? "../shared", name);

export const readDataSet = (name) =>
  gunzipSync(readFileSync(sharedPath(`data/${name}.jsonl.gz`)))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
