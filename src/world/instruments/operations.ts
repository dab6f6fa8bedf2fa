import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { AnyObject, ObjectRef, Text } from "../../core/fields.ts";
import { operation } from "../../core/operation.ts";
import { BY_NEXUS, worldService } from "../world.ts";
import { ADMITTED, INSTRUMENT_RESULT, POLICY, reproduces, runInstrument } from "./instruments.ts";

export const list = operation({
  name: "instrument.list",
  summary: "List the instruments that may run. Every other is refused.",
  input: z.strictObject({}),
  run: () => ({
    policy: POLICY,
    default: "deny",
    instruments: ADMITTED.map(({ instrument_id, summary }) => ({ instrument_id, summary })),
  }),
});

export const run = operation({
  name: "instrument.run",
  summary: "Run an admitted instrument, and store its result for use as evidence.",
  input: z.strictObject({ instrument_id: Text, input: AnyObject }),
  writes: true,
  run({ instrument_id, input }, { use }) {
    const bundle = runInstrument(instrument_id, input);
    const stored = use(worldService).put({ object_type: INSTRUMENT_RESULT, payload: { bundle }, provenance: BY_NEXUS });
    return { bundle, result_ref: stored.object_id };
  },
});

export const verify = operation({
  name: "instrument.verify",
  summary: "Run an instrument's input again and compare: give its bundle, or the ref of a stored result.",
  input: z.strictObject({ bundle: z.optional(AnyObject), result_ref: z.optional(ObjectRef) }),
  run({ bundle, result_ref }, { use }) {
    if (Boolean(bundle) === Boolean(result_ref))
      throw invalid("instrument.verify takes either bundle or result_ref. Give one.");
    const matches = reproduces(result_ref ? use(worldService).get(result_ref).payload.bundle : bundle);
    return { status: matches ? "verified" : "failed", matches };
  },
});
