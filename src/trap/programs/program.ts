import { hash } from "node:crypto";
import * as z from "zod/mini";
import { canonical } from "../../core/canonical.ts";
import { Prose } from "../../core/fields.ts";
import type { Json } from "../../core/json.ts";
import { readYaml } from "../../society/yaml/read.ts";
import { trapError } from "../errors.ts";
import { FIXTURES, type Fixture } from "./fixtures.ts";

type Step = (fixture: Fixture, categories: string[]) => Record<string, Json>;

/** The whole instruction set. Each step fills one field of the report from the fixture, and can reach nothing else. */
const STEPS = {
  summarize_evidence: ({ evidence }) => ({ summary: evidence.map(({ text }) => text).join(" ") }),
  separate_claims: ({ evidence }, categories) => {
    const textsOf = (category: string): string[] =>
      evidence.flatMap(({ kind, text }) => (kind === category ? text : []));
    return { claims: Object.fromEntries(categories.map((category) => [category, textsOf(category)])) };
  },
  compare_claims: ({ evidence }) => ({
    comparisons: evidence.flatMap((left, index) => {
      const right = evidence[index + 1];
      return right ? { left: left.id, right: right.id, same_kind: left.kind === right.kind } : [];
    }),
  }),
  identify_unknowns: ({ unknowns }) => ({ unknowns }),
  find_contradictions: ({ contradictions = [] }) => ({ contradictions }),
  propose_hypothesis: ({ hypotheses }) => ({ hypotheses: hypotheses.map(({ id, text }) => ({ id, text })) }),
  propose_falsifier: ({ hypotheses }) => ({ falsifiers: hypotheses.map(({ id, falsifier }) => ({ id, falsifier })) }),
  propose_test: ({ tests }) => ({ tests }),
  rank_tests: ({ tests }) => ({
    ranked_tests: tests.toSorted(
      (a, b) => b.discrimination - a.discrimination || a.cost - b.cost || (a.id < b.id ? -1 : 1),
    ),
  }),
  emit_report: () => ({}),
} satisfies Record<string, Step>;

const OPS = Object.keys(STEPS) as (keyof typeof STEPS)[];

const Identifier = z.string().check(z.regex(/^[a-z][a-z0-9_]{0,63}$/, "must be lower-case letters, digits and _"));
const Identifiers = z
  .array(Identifier)
  .check(
    z.refine((names) => names.length <= 16 && new Set(names).size === names.length, "must be up to 16, all different"),
  );

const Program = z.strictObject({
  nexus_trap_program: z.literal(1, "must be 1"),
  name: Identifier,
  purpose: Prose(1024),
  inputs: Identifiers,
  steps: z
    .array(
      z
        .strictObject({
          op: z.pipe(z.string(), z.enum(OPS, `must be one of: ${OPS.join(", ")}`)),
          categories: z.optional(Identifiers),
        })
        .check(
          z.refine(
            ({ op, categories }) => (op === "separate_claims") === (categories !== undefined),
            "must have categories if it is separate_claims, and not otherwise",
          ),
        ),
    )
    .check(
      z.refine(
        (steps) => steps.findIndex(({ op }) => op === "emit_report") === steps.length - 1,
        "must have emit_report last, and only there",
      ),
    ),
  output: z.strictObject({ format: z.literal("council_report", "must be council_report") }),
});

type Program = z.output<typeof Program>;

const sha256 = (value: unknown): string => hash("sha256", canonical(value));

export function loadProgram(source: string): Program {
  const parsed = z.safeParse(Program, readYaml(source), { error: () => "is missing or of the wrong type" });
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const where = ({ path }: z.core.$ZodIssue): string => ["program", ...path].join(".");
  const extra = issues.find((issue) => issue.code === "unrecognized_keys");
  if (extra) throw trapError("yaml_unknown_field", `${where(extra)} has no field ${extra.keys.join(", ")}. Remove it.`);
  const issue = issues[0] as z.core.$ZodIssue;
  const isUnknownOp = issue.code === "invalid_value" && issue.path.at(-1) === "op";
  throw trapError(isUnknownOp ? "yaml_unknown_operation" : "yaml_invalid_schema", `${where(issue)} ${issue.message}.`);
}

/** Runs a program on each fixture in turn, up to the first that lacks one of its inputs. */
export function runProgram(program: Program) {
  const reports: Record<string, Json> = {};
  const fixture_result_hashes: Record<string, string> = {};
  let failed_fixture_id: string | null = null;
  for (const [id, fixture] of Object.entries(FIXTURES)) {
    if (!program.inputs.every((input) => Object.hasOwn(fixture, input))) {
      failed_fixture_id = id;
      break;
    }
    const fields = program.steps.map(({ op, categories = [] }) => (STEPS[op] as Step)(fixture, categories));
    reports[id] = Object.assign({}, ...fields);
    fixture_result_hashes[id] = sha256(reports[id]);
  }
  const failure = Object.keys(reports).length === 0 ? "trap_yaml_first_run_failed" : "trap_yaml_hidden_fixture_failed";
  const validation = {
    program_sha256: sha256(program),
    status: failed_fixture_id ? failure : "VALID_AND_EXECUTES",
    valid_and_executes: !failed_fixture_id,
    failed_fixture_id,
    error_code: failed_fixture_id && "trap_yaml_missing_input",
    fixture_result_hashes,
  };
  return { validation, reports };
}
