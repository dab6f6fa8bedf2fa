import * as z from "zod/mini";
import { canonical } from "../../core/canonical.ts";
import { ObjectRef, Text } from "../../core/fields.ts";
import { operation } from "../../core/operation.ts";
import { worldService } from "../../world/world.ts";
import { SESSION, type Session } from "../session.ts";
import { replayReceipt } from "./replay.ts";
import { telemetryOfSession } from "./verify.ts";

export const replay = operation({
  name: "receipt.replay",
  summary: "Hold a Council of mock or offline seats again, and check that it gives the same receipt.",
  input: z.strictObject({ receipt_ref: Text }),
  run: ({ receipt_ref }, context) => replayReceipt(context, receipt_ref),
});

export const telemetryVerify = operation({
  name: "telemetry.verify",
  summary: "Recompute a session's telemetry and compare it with the record.",
  input: z.object({ session_ref: ObjectRef }),
  run({ session_ref }, { use }) {
    const { payload } = use(worldService).get<Session>(session_ref, SESSION);
    const recomputed = telemetryOfSession(payload);
    const { ballot_metrics, phase_metrics } = payload.telemetry;
    const matches = canonical({ ...recomputed, ballot_metrics, phase_metrics }) === canonical(recomputed);
    return { status: matches ? "verified" : "failed", matches, session_ref, recomputed };
  },
});
