import { type ErrorCode, LineCounter, parseDocument } from "yaml";
import type { JsonObject } from "../../core/json.ts";
import { countLineBreaks } from "../../core/text.ts";
import { type Cause, YAML_BOUNDS, YamlFault } from "./faults.ts";
import { Walk } from "./walk.ts";

const REFUSED_TEXT: [RegExp, Cause][] = [
  [/^\ufeff|\p{Surrogate}/u, "invalid_encoding"],
  [/[^\P{Cc}\t\n]/u, "invalid_character"],
  [/\t/, "invalid_indentation"],
  [/^%/m, "forbidden_directive"],
  [/^(?:---|\.\.\.)(?: |$)/m, "multiple_documents"],
];

const LIBRARY_CAUSES: Partial<Record<ErrorCode, Cause>> = {
  BAD_INDENT: "invalid_indentation",
  BAD_DQ_ESCAPE: "invalid_scalar",
  BAD_ALIAS: "forbidden_feature",
  RESOURCE_EXHAUSTION: "depth_exceeded",
};

export function checkYamlSize(source: string): void {
  if (Buffer.byteLength(source) > YAML_BOUNDS.bytes) throw new YamlFault("document_too_large");
}

function parse(text: string, lineCounter: LineCounter) {
  try {
    // The failsafe schema makes every scalar a string, so that the walk alone decides what it means.
    return parseDocument(text, { schema: "failsafe", uniqueKeys: false, prettyErrors: false, lineCounter });
  } catch (error) {
    throw error instanceof RangeError ? new YamlFault("depth_exceeded") : error;
  }
}

/** Reads the small block-style subset of YAML that exams and Trap programs are written in. Throws a `YamlFault`. */
export function readYaml(source: string): JsonObject {
  checkYamlSize(source);
  const text = source.replace(/\r\n?/g, "\n");
  for (const [pattern, cause] of REFUSED_TEXT) {
    const at = text.search(pattern);
    if (at !== -1) throw new YamlFault(cause, 1 + countLineBreaks(text, 0, at));
  }
  const lines = new LineCounter();
  const { contents, errors } = parse(text, lines);
  const [broken] = errors.map(
    ({ code, pos }) => new YamlFault(LIBRARY_CAUSES[code] ?? "invalid_syntax", lines.linePos(pos[0]).line),
  );
  let data: JsonObject;
  try {
    data = new Walk(text, lines).root(contents);
  } catch (fault) {
    // Past the library's first error the tree is only its guess.
    throw broken && fault instanceof YamlFault && broken.line < fault.line ? broken : fault;
  }
  if (broken) throw broken;
  return data;
}
