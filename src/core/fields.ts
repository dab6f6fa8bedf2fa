import * as z from "zod/mini";
import { NexusError } from "./errors.ts";
import { Double, isJsonObject, type JsonObject } from "./json.ts";
import { isRef } from "./ref.ts";

export const Text = z.string().check(z.minLength(1, "must not be empty"));

/** Text with something in it besides white space. */
export const Prose = (maxLength: number) =>
  z
    .string()
    .check(
      z.regex(/\S/, "must not be empty. Give some text"),
      z.maxLength(maxLength, `must be at most ${maxLength} characters`),
    );

export const Ref = (prefix: string) =>
  z.string().check(z.refine((text) => isRef(prefix, text), `must be "${prefix}:" and 64 hex digits`));

export const ObjectRef = Ref("object");

/** Any JSON object, passed through untouched so that keys such as `__proto__` survive. */
export const AnyObject = z.custom<JsonObject>(isJsonObject, "must be an object");

export const Integer = (min: number, max: number) => {
  const rule = `must be a whole number from ${min} to ${max}`;
  return z.int(rule).check(z.gte(min, rule), z.lte(max, rule));
};

/** A quantity, which a client may write as `30` or `30.0`. */
export const Amount = (min: number, max: number) => {
  const rule = `must be a number from ${min} to ${max}`;
  return z.pipe(
    z.transform((value: number | Double) => (value instanceof Double ? value.value : value)),
    z.number(rule).check(z.gte(min, rule), z.lte(max, rule)),
  );
};

function explain(issue: z.core.$ZodRawIssue): string {
  if (issue.code === "unrecognized_keys") return `has no field ${issue.keys.join(", ")}. Remove it`;
  if (issue.input === undefined) return "is missing. Add it";
  if (issue.code === "invalid_type") return `must be of type ${issue.expected}`;
  if (issue.code === "invalid_value") return `must be one of: ${issue.values.join(", ")}`;
  if (issue.code === "too_small") return `is too small: the least is ${issue.minimum}`;
  if (issue.code === "too_big") return `is too large: the most is ${issue.maximum}`;
  return "is not valid";
}

interface Blame {
  /** What the value is called in a message. */
  subject: string;
  /** The error code for a top-level field, where it is not `invalid_request`. */
  codes?: Record<string, string>;
}

/** The value as the schema reads it, or an error that names the first bad field. */
export function parseFields<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: unknown,
  blame: Blame,
): z.output<Schema> {
  const parsed = z.safeParse(schema, value, { error: explain });
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0] as z.core.$ZodIssue;
  const where = path.length > 0 ? `${blame.subject}: ${path.join(".")}` : blame.subject;
  throw new NexusError(blame.codes?.[String(path[0])] ?? "invalid_request", `${where} ${message}.`);
}
