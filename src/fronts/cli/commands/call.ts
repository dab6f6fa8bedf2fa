import { invalid } from "../../../core/errors.ts";
import { isJsonObject } from "../../../core/json.ts";
import { LIMITS, mebibytes } from "../../../core/limits.ts";
import { parseJson } from "../../../core/parse-json.ts";
import { readAtMost } from "../../../core/read-at-most.ts";
import type { Define } from "../cli.ts";

export const call: Define = (command, cli) => {
  command
    .argument("<operation>", "its name; system.operations lists them")
    .argument("[json]", "its fields as a JSON object, or - to read them from stdin", "{}")
    .action(async (name: string, json: string) => {
      cli.speaksJson = true;
      const fields = json === "-" ? await readAtMost(process.stdin, LIMITS.requestBytes) : json;
      if (fields === undefined) throw invalid(`The fields are over ${mebibytes(LIMITS.requestBytes)}. Send less.`);
      const input = parseJson(fields.toString(), LIMITS.requestValues);
      if (!isJsonObject(input)) throw invalid(`The fields must be a JSON object, such as '{"text": "…"}'.`);
      await cli.printCall(name, input);
    });
};
