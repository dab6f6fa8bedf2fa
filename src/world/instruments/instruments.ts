import * as z from "zod/mini";
import { canonical } from "../../core/canonical.ts";
import { NexusError } from "../../core/errors.ts";
import { isJsonObject } from "../../core/json.ts";
import { ref } from "../../core/ref.ts";
import { checkField } from "../check-field.ts";
import { PRIMALITY, testPrimality, Values } from "./primality.ts";

export const POLICY = "nexus-instrument-admission/1";
export const INSTRUMENT_RESULT = "instrument_result";

/** Nothing runs unless it is listed here. An instrument is a pure function, so that anyone can run it again. */
export const ADMITTED = [
  {
    instrument_id: PRIMALITY,
    summary: "Tests up to 128 integers from 2 to 10,000,000 for primality.",
    input: z.strictObject({ values: Values }),
    run: testPrimality,
  },
];

export function runInstrument(instrument_id: string, given: unknown) {
  const instrument = ADMITTED.find((admitted) => admitted.instrument_id === instrument_id);
  if (!instrument) {
    const known = ADMITTED.map((admitted) => admitted.instrument_id).join(", ");
    throw new NexusError("instrument_not_admitted", `That instrument is not admitted. Use one of: ${known}.`);
  }
  const input = checkField("The instrument's input", instrument.input, given, "instrument_input_invalid");
  const intent_ref = ref("instrument-intent", { schema: "nexus-instrument-intent/1", instrument_id, input });
  const common = { instrument_id, intent_ref, replayable: true };
  const result = instrument.run(input);
  const execution = { schema: "nexus-instrument-execution/1", ...common, input, result, deterministic: true };
  const execution_ref = ref("instrument-execution", execution);
  const claims = {
    schema: "nexus-instrument-receipt/1",
    policy: POLICY,
    ...common,
    execution_ref,
    authority_effect: "none",
  };
  return { execution, execution_ref, receipt: { ...claims, receipt_ref: ref("instrument-receipt", claims) } };
}

export type InstrumentBundle = ReturnType<typeof runInstrument>;

/** Whether running the bundle's input again gives this very bundle. */
export function reproduces(bundle: unknown): boolean {
  const execution = isJsonObject(bundle) && bundle.execution;
  if (!isJsonObject(execution)) return false;
  try {
    return canonical(runInstrument(String(execution.instrument_id), execution.input)) === canonical(bundle);
  } catch (error) {
    if (error instanceof NexusError) return false;
    throw error;
  }
}
