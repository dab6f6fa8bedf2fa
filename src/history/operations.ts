import * as z from "zod/mini";
import { AnyObject, Integer, ObjectRef, Prose } from "../core/fields.ts";
import { operation } from "../core/operation.ts";
import { REVIEW } from "../council/history-index.ts";
import { SESSION } from "../council/session.ts";
import { worldService } from "../world/world.ts";
import { checkReceipt, verifyAnyReceipt } from "./check.ts";
import { findCouncil, findReceiptRef } from "./find.ts";
import { followUp } from "./follow-up.ts";
import { listHistory, storedRecord } from "./list.ts";
import { exportReceipt, type Verification, verifyReceiptFile } from "./receipt-file.ts";
import { fingerprintOf, openSigner } from "./signing-key.ts";
import { sinceMs } from "./since.ts";

const Named = z.object({
  ref: z._default(Prose(100), "last").check(z.describe("last, or the start of a Council's or a receipt's ref")),
});

export const search = operation({
  name: "history.search",
  summary: "Search the questions, answers and reasons of past Councils and reviews, newest first.",
  input: z.object({
    query: z.optional(z.string().check(z.maxLength(1000))).check(z.describe("Words that must all occur")),
    dissent: z._default(z.boolean(), false).check(z.describe("Only those that ended in disagreement")),
    since: z.optional(Prose(100)).check(z.describe("A date, an age such as 7d, or words such as yesterday")),
    limit: z._default(Integer(1, 1000), 20),
  }),
  run: async ({ query, dissent, since, limit }, context) =>
    listHistory(context, { query, dissent, sinceMs: since === undefined ? since : await sinceMs(since) }, limit),
});

export const show = operation({
  name: "history.show",
  summary: "Give a past Council or review in full.",
  input: Named,
  run: ({ ref }, { use }) => storedRecord(use(worldService), findCouncil(use(worldService), ref)),
});

export const follow = operation({
  name: "history.follow_up",
  summary: "Give the fields of council.ask that make a question follow on from a past Council or review.",
  input: Named,
  run: ({ ref }, { use }) => followUp(use(worldService), findCouncil(use(worldService), ref)),
});

export const verify = operation({
  name: "history.verify",
  summary: "Recompute every hash, commitment, tally and quote of a stored Council or review.",
  input: Named,
  run({ ref }, { use }): Verification {
    const world = use(worldService);
    const receipt = world.get(findReceiptRef(world, ref));
    const { problems } = checkReceipt(receipt, (each) => world.find(each));
    if (problems.length > 0) return { status: "failed", problems, fingerprint: null, record: null };
    const result = world.store.find(String(receipt.payload.result_ref));
    const record = result && [SESSION, REVIEW].includes(result.type) ? storedRecord(world, result) : null;
    return { status: "verified", problems, fingerprint: null, record };
  },
});

export const verifyStored = operation({
  name: "receipt.verify",
  summary: "Check a receipt: every hash, commitment, tally and quote behind it.",
  input: z.object({ receipt_ref: ObjectRef }),
  run({ receipt_ref }, { use }) {
    const world = use(worldService);
    return verifyAnyReceipt(world.get(receipt_ref), (ref) => world.find(ref));
  },
});

export const exportFile = operation({
  name: "receipt.export",
  summary: "Give a Council or review, with its evidence and replies, as one signed JSON value.",
  input: Named,
  run({ ref }, { use, roots }) {
    const world = use(worldService);
    findCouncil(world, ref);
    const file = exportReceipt(world, findReceiptRef(world, ref), roots.auth);
    return { file, fingerprint: fingerprintOf(file.public_key) };
  },
});

export const verifyFile = operation({
  name: "receipt.verify_file",
  summary: "Check an exported receipt and its signature, with no store.",
  input: z.strictObject({
    file: AnyObject,
    key: z
      .optional(
        z
          .string()
          .check(z.regex(/^(?:sha256:)?[0-9a-f]{64}$/i, 'must be a whole fingerprint: "sha256:" and 64 hex digits')),
      )
      .check(z.describe("The fingerprint of the key that must have signed it")),
  }),
  run: ({ file, key }) => verifyReceiptFile(file, key && `sha256:${key.slice(-64).toLowerCase()}`),
});

export const key = operation({
  name: "receipt.key",
  summary: "Give the public key that signs this installation's exports, and its fingerprint.",
  input: z.object({}),
  run(_, { roots }) {
    const { publicKey } = openSigner(roots.auth);
    return { public_key: publicKey, fingerprint: fingerprintOf(publicKey) };
  },
});
