import { createReadStream } from "node:fs";
import { errorCode, invalid } from "../core/errors.ts";
import { isJsonObject, type JsonObject } from "../core/json.ts";
import { LIMITS, mebibytes } from "../core/limits.ts";
import { parseJson } from "../core/parse-json.ts";
import { fileFault } from "../evidence/read-document.ts";
import { pathInScope, type Scope } from "../evidence/scope.ts";

/** Room for the most evidence that a Council can have, with JSON's escapes. */
const MAX_BYTES = 3 * LIMITS.evidenceBytes;

/** The JSON of an exported file, not yet checked. */
export function parseReceiptFile(text: string, name: string): JsonObject {
  try {
    const file = parseJson(text, LIMITS.requestValues);
    if (isJsonObject(file)) return file;
  } catch (error) {
    if (errorCode(error) !== "invalid_json") throw error;
  }
  throw invalid(`${name} is not an exported receipt, or it was cut short. Give a file from nexus export.`);
}

export async function readReceiptFile(path: string, scope: Scope): Promise<JsonObject> {
  const chunks = await createReadStream(pathInScope(path, scope), { end: MAX_BYTES })
    .toArray()
    .catch((error) => Promise.reject(fileFault(path, error)));
  const bytes = Buffer.concat(chunks);
  if (bytes.length > MAX_BYTES)
    throw invalid(`${path} is over ${mebibytes(MAX_BYTES)}, so it is no receipt. Check the path.`);
  return parseReceiptFile(new TextDecoder().decode(bytes), path);
}
