import { isUtf8 } from "node:buffer";
import { once } from "node:events";
import type { Writable } from "node:stream";
import { canonical } from "../../core/canonical.ts";
import { invalid, NexusError } from "../../core/errors.ts";
import { isJsonObject, type JsonObject } from "../../core/json.ts";
import { LIMITS, mebibytes } from "../../core/limits.ts";
import { splitLines } from "../../core/lines.ts";
import { parseJson } from "../../core/parse-json.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { isSecretShaped } from "../../scrubber/scrub.ts";
import { errorEnvelope } from "../envelope.ts";

function parseLine(line: Buffer | null): JsonObject | undefined {
  if (!line)
    throw new NexusError("request_too_large", `A request is over ${mebibytes(LIMITS.requestBytes)}. Send it in parts.`);
  if (!isUtf8(line)) throw new NexusError("invalid_json", "The request is not UTF-8. Encode it as UTF-8.");
  const text = line.toString().trim();
  if (!text) return undefined;
  const request = parseJson(text, LIMITS.requestValues);
  if (!isJsonObject(request)) throw new NexusError("invalid_json", 'A request is an object. Send {"operation": …}.');
  return request;
}

function checkedId(id: unknown): string | undefined {
  if (id === undefined || id === null) return undefined;
  if (typeof id === "string" && /^[\w.:-]{1,128}$/.test(id) && !isSecretShaped(id)) return id;
  throw invalid("request_id must be 1 to 128 letters, digits and ._:- and no secret. Change it or leave it out.");
}

async function respond(runtime: Runtime, line: Buffer | null): Promise<string | undefined> {
  let request_id: string | undefined;
  try {
    const request = parseLine(line);
    if (!request) return undefined;
    const { operation, request_id: id, ...input } = request;
    request_id = checkedId(id);
    if (typeof operation !== "string") throw invalid("operation must be a string. system.operations lists the names.");
    return canonical({ ...(await runtime.dispatch(operation, input)), request_id });
  } catch (error) {
    return canonical({ ...errorEnvelope(error), request_id });
  }
}

/** One response line for each request line, in order, until the input ends. */
export async function serveJsonl(runtime: Runtime, input: AsyncIterable<Buffer>, output: Writable): Promise<void> {
  for await (const line of splitLines(input, LIMITS.requestBytes)) {
    const response = await respond(runtime, line);
    if (response === undefined) continue;
    if (!output.write(`${response}\n`)) await once(output, "drain");
  }
}
