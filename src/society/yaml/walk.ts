import { isAlias, isMap, isScalar, isSeq, type LineCounter, type ParsedNode, type Scalar, type YAMLMap } from "yaml";
import type { Json, JsonObject } from "../../core/json.ts";
import { type Cause, YAML_BOUNDS, YamlFault } from "./faults.ts";

const KEY = /^[A-Za-z_][\w-]{0,63}$/;
const INTEGER = /^-?(?:0|[1-9]\d*)$/;
const FLOAT = /^[+-]?(?:(?:\d+\.\d*|\.\d+)(?:e[+-]?\d+)?|\d+e[+-]?\d+|\.?(?:inf|nan))$/i;
const WORDS = new Map<string, Json>([
  ["null", null],
  ["~", null],
  ["true", true],
  ["false", false],
]);

/** Turns a syntax tree into data, and stops at the first thing outside the subset or its bounds. */
export class Walk {
  readonly #text: string;
  readonly #lines: LineCounter;
  #values = 0;

  constructor(text: string, lines: LineCounter) {
    this.#text = text;
    this.#lines = lines;
  }

  root(node: ParsedNode | null): JsonObject {
    if (!node) throw new YamlFault("invalid_document");
    this.#checkForm(node, "complex_key");
    if (!isMap(node)) throw this.#fault(isSeq(node) ? "invalid_schema" : "invalid_syntax", node);
    const data = this.#mapping(node, 1);
    if (this.#column(node) > 1) throw this.#fault("invalid_indentation", node);
    return data;
  }

  #value(node: ParsedNode, depth: number, ifBracketed: Cause): Json {
    this.#checkForm(node, ifBracketed);
    if (depth > YAML_BOUNDS.depth) throw this.#fault("depth_exceeded", node);
    if (isMap(node)) return this.#mapping(node, depth);
    if (isSeq(node)) return node.items.map((item) => this.#value(item, depth + 1, "complex_key"));
    const value = this.#scalar(node as Scalar.Parsed);
    if (typeof value === "string" && [...value].length > YAML_BOUNDS.stringChars)
      throw this.#fault("limit_exceeded", node);
    return value;
  }

  #checkForm(node: ParsedNode, ifBracketed: Cause): void {
    if (isAlias(node) || node.anchor || node.tag) throw this.#fault("forbidden_feature", node);
    if (!isScalar(node) && node.flow) throw this.#fault(ifBracketed, node);
    const tooMany = isScalar(node) ? ++this.#values > YAML_BOUNDS.values : node.items.length > YAML_BOUNDS.items;
    if (tooMany) throw this.#fault("limit_exceeded", node);
  }

  #mapping(node: YAMLMap.Parsed, depth: number): JsonObject {
    const fields = new Map<string, Json>();
    for (const { key, value } of node.items) {
      const name = this.#key(key, value !== null);
      if (fields.has(name)) throw this.#fault("duplicate_key", key);
      if (!value) throw this.#fault("invalid_syntax", key);
      if (isSeq(value) && !value.flow && this.#column(value) <= this.#column(key))
        throw this.#fault("invalid_indentation", value);
      fields.set(name, this.#value(value, depth + 1, "complex_value"));
    }
    return Object.fromEntries(fields);
  }

  #key(node: ParsedNode, hasValue: boolean): string {
    this.#checkForm(node, "complex_key");
    const [start] = node.range;
    const lead = this.#text.slice(start - this.#column(node) + 1, start);
    if (!isScalar(node) || lead.includes("?")) throw this.#fault("complex_key", node);
    const name = this.#string(node);
    if (!hasValue) throw this.#fault("invalid_syntax", node);
    if (name === "<<") throw this.#fault("forbidden_merge", node);
    if (!KEY.test(name)) throw this.#fault("complex_key", node);
    return name;
  }

  #scalar(node: Scalar.Parsed): Json {
    const text = this.#string(node);
    if (node.type !== "PLAIN") return text;
    if (text === "") throw this.#fault("invalid_syntax", node);
    if (/(?:^| )[&*!]\S/.test(text)) throw this.#fault("forbidden_feature", node);
    if (FLOAT.test(text)) throw this.#fault("unsupported_number", node);
    if (INTEGER.test(text)) return Number.isSafeInteger(Number(text)) ? Number(text) + 0 : BigInt(text);
    const word = WORDS.get(text.toLowerCase());
    return word === undefined ? text : word;
  }

  #string(node: Scalar.Parsed): string {
    const written = this.#text.slice(node.range[0], node.range[1]);
    if (node.type === "BLOCK_LITERAL" || node.type === "BLOCK_FOLDED") return node.source.trim();
    if (node.type === "PLAIN") {
      const nextIndent = /\n( *)\S/.exec(written)?.[1];
      if (nextIndent === undefined) return node.source;
      const ownIndent = this.#text.slice(node.range[0] - this.#column(node) + 1).search(/\S/);
      throw this.#fault(nextIndent.length > ownIndent ? "invalid_indentation" : "invalid_syntax", node);
    }
    const closed = /^(?:"(?:[^"\\\n]|\\["\\/bfnrt]|\\u[\dA-Fa-f]{4})*"|'(?:[^'\n]|'')*')$/.test(written);
    const trailed = /^ *[^ \n#:]/.test(this.#text.slice(node.range[1]));
    if (!closed || trailed || !node.source.isWellFormed()) throw this.#fault("invalid_scalar", node);
    return node.source;
  }

  #column({ range }: ParsedNode): number {
    return this.#lines.linePos(range[0]).col;
  }

  #fault(cause: Cause, { range }: ParsedNode): YamlFault {
    return new YamlFault(cause, this.#lines.linePos(range[0]).line);
  }
}
