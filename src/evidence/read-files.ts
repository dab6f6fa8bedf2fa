import { createReadStream } from "node:fs";
import { errorCode, invalid } from "../core/errors.ts";
import { LIMITS, mebibytes } from "../core/limits.ts";
import type { Upload } from "./document.ts";

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "does not exist. Check the path",
  EISDIR: "is a folder. Name the files in it",
  EACCES: "may not be read. Check its permissions",
};

/** Reads a file or a pipe as text, and stops as soon as it is past the limit. */
export async function readUpload(name: string, source: AsyncIterable<Buffer>): Promise<Upload> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > LIMITS.evidenceFileBytes)
      throw invalid(`${name} is over ${mebibytes(LIMITS.evidenceFileBytes)}. Split it.`);
    if (chunk.includes(0)) throw invalid(`${name} is binary, or not UTF-8. Give a text file saved as UTF-8.`);
    chunks.push(chunk);
  }
  return { name, text: new TextDecoder().decode(Buffer.concat(chunks)) };
}

export async function readFiles(paths: string[]): Promise<Upload[]> {
  const uploads: Upload[] = [];
  for (const path of new Set(paths)) {
    try {
      uploads.push(await readUpload(path, createReadStream(path)));
    } catch (error) {
      const fault = FILE_FAULTS[errorCode(error) ?? ""];
      throw fault ? invalid(`${path} ${fault}.`) : error;
    }
  }
  return uploads;
}
