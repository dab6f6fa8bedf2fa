import { NexusError } from "../../core/errors.ts";

export const YAML_BOUNDS = { bytes: 16_384, depth: 8, items: 32, values: 256, stringChars: 2048 };

const REMEDIES = {
  document_too_large: `The document is over ${YAML_BOUNDS.bytes} bytes. Shorten it`,
  invalid_encoding: "The document has a byte-order mark or broken Unicode. Save it as plain UTF-8",
  invalid_character: "There is a control character. Remove it",
  invalid_document: "The document is empty. Write key: value lines",
  invalid_schema: "The document is a list. Write key: value lines",
  invalid_indentation: "The indentation is uneven or has a tab. Use spaces, and put a list deeper than its key",
  invalid_syntax: 'A line is no entry, or lacks a value. Write "key: value" or "- value", and quote text with a colon',
  invalid_scalar: "The quoting is broken. Close the quotes on the same line, and use only JSON escapes",
  forbidden_directive: "Directives are not allowed. Remove the % line",
  multiple_documents: "Document markers are not allowed. Remove the --- or ... line",
  forbidden_feature: "Anchors, aliases and tags are not allowed. Quote a word that starts with &, * or !",
  forbidden_merge: "Merge keys are not allowed. Write the fields out",
  complex_key: "A key or list item is not simple. Use up to 64 letters, digits, _ and - in a key, and no brackets",
  complex_value: "Brackets and braces are not allowed. Put each item on its own line",
  unsupported_number: "Only whole numbers are allowed. Quote any other",
  duplicate_key: "A key appears twice. Remove one",
  depth_exceeded: `The document is over ${YAML_BOUNDS.depth} levels deep. Flatten it`,
  limit_exceeded: `The limits are ${YAML_BOUNDS.items} items in a list or mapping, ${YAML_BOUNDS.values} keys and values in all, and ${YAML_BOUNDS.stringChars} characters in a string. Shorten it`,
};

export type Cause = keyof typeof REMEDIES;

export class YamlFault extends NexusError {
  readonly line: number;

  constructor(cause: Cause, line = 0) {
    super(`trap_yaml_${cause}`, `${line ? `Line ${line}: ` : ""}${REMEDIES[cause]}.`);
    this.line = line;
  }
}
