import type { Json, JsonObject } from "../../core/json.ts";

/** An action as a model is told of it: a line of the prompt, and the JSON Schema of its input. */
export type MenuEntry = { name: string; line: string; input: JsonObject; optional: Map<string, Parameter> };

type Parameter = { type?: unknown; enum?: string[]; minimum?: number; maximum?: number };

const SIMPLE_TYPES: unknown[] = ["string", "number", "integer", "boolean"];
const TEXT = { type: "string" };

/** Providers enforce only schemas in which every field is required and no other is allowed. */
const closed = (properties: JsonObject): JsonObject => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

export function menuEntry(name: string, summary: string, schema: object): MenuEntry {
  const { properties = {}, required = [] } = schema as { properties?: Record<string, Parameter>; required?: string[] };
  const parameters = Object.entries(properties);
  if (!parameters.every(([, { type }]) => SIMPLE_TYPES.includes(type))) {
    const form = JSON.stringify(schema).slice(0, 1500);
    return {
      name,
      line: `- ${name}: ${summary} Its input is JSON text of this form: ${form}`,
      input: TEXT,
      optional: new Map(),
    };
  }
  const labels = parameters.map(
    ([key, parameter]) =>
      `${key}${required.includes(key) ? "" : "?"}${parameter.enum ? `: ${parameter.enum.join("|")}` : ""}`,
  );
  const fields = parameters.map(([key, parameter]): [string, Json] => {
    const value = { type: parameter.type as string, ...(parameter.enum && { enum: parameter.enum }) };
    return [key, required.includes(key) ? value : { anyOf: [{ type: "null" }, value] }];
  });
  const optional = new Map(parameters.filter(([key]) => !required.includes(key)));
  return {
    name,
    line: `- ${name} {${labels.join(", ")}}: ${summary}`,
    input: closed(Object.fromEntries(fields)),
    optional,
  };
}

/** The form makes a model fill every field, and a small one fills those that it does not need with nonsense. */
export function withoutFiller(entry: MenuEntry | undefined, input: JsonObject): JsonObject {
  const isFiller = ([key, value]: [string, Json]): boolean => {
    const parameter = entry?.optional.get(key);
    const { minimum = -Infinity, maximum = Infinity } = parameter ?? {};
    return Boolean(parameter) && (value === "" || (typeof value === "number" && (value < minimum || value > maximum)));
  };
  return Object.fromEntries(Object.entries(input).filter((field) => !isFiller(field)));
}

/** The form of a decision. Where a server enforces it, a model can name only these actions and these items. */
export function decisionSchema(menu: MenuEntry[], items: number[], moreGrounds: string[]): JsonObject {
  const steps = menu.map(({ name, input }) => {
    const fields = input.properties as JsonObject | undefined;
    const narrowed = fields?.itemId ? closed({ ...fields, itemId: { type: "integer", enum: items } }) : input;
    return closed({ action: { type: "string", enum: [name] }, input: narrowed });
  });
  return closed({
    evidence: TEXT,
    ...Object.fromEntries(moreGrounds.map((ground) => [ground, TEXT])),
    step: { anyOf: steps },
    success: TEXT,
    cost: { type: "string", enum: ["low", "medium", "high"] },
    confidence: { type: "string", enum: ["low", "medium", "high"] },
    notes: TEXT,
  });
}
