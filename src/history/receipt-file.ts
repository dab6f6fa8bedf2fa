import * as z from "zod/mini";
import { canonical } from "../core/canonical.ts";
import { NexusError } from "../core/errors.ts";
import { AnyObject, ObjectRef, parseFields } from "../core/fields.ts";
import type { JsonObject } from "../core/json.ts";
import { REVIEW } from "../council/history-index.ts";
import { SESSION } from "../council/session.ts";
import { objectRef, type World, type WorldObject } from "../world/world.ts";
import { checkReceipt } from "./check.ts";
import { type PastRecord, recordOf } from "./record.ts";
import { fingerprintOf, isSignedBy, openSigner } from "./signing-key.ts";

const FORMAT = "nexus-receipt/1";

const Hex = (digits: number) =>
  z.string().check(z.regex(new RegExp(`^[0-9a-f]{${digits}}$`), `must be ${digits} hex digits`));

const ReceiptFile = z.strictObject({
  format: z.literal(FORMAT, `must be ${FORMAT}. If it is a later one, upgrade NEXUS`),
  receipt_ref: ObjectRef,
  public_key: Hex(64),
  signature: Hex(128),
  objects: z.array(
    z.strictObject({ object_id: ObjectRef, object_type: z.string(), payload: AnyObject, provenance: AnyObject }),
  ),
});

type ReceiptFile = z.output<typeof ReceiptFile>;

const PART_NAMES = new Map([
  [SESSION, "session"],
  [REVIEW, "review"],
  ["document_evidence", "evidence"],
]);

/** The receipt's ref covers every object, so this covers the whole file. */
const signedText = ({ format, receipt_ref, public_key }: Omit<ReceiptFile, "signature" | "objects">): string =>
  canonical({ format, receipt_ref, public_key });

/** A receipt with all that it rests on, signed. One that does not verify is refused. */
export function exportReceipt(world: World, receipt_ref: string, authRoot: string): ReceiptFile {
  const { problems, objects } = checkReceipt(world.get(receipt_ref, "receipt"), (ref) => world.find(ref));
  if (problems.length > 0)
    throw new NexusError(
      "receipt_unverified",
      `The receipt does not verify, so it is not signed. ${problems.join(" ")}`,
    );
  const signer = openSigner(authRoot);
  const head = { format: FORMAT, receipt_ref, public_key: signer.publicKey } as const;
  return { ...head, signature: signer.sign(signedText(head)), objects: [...objects.values()] };
}

function alteredParts(objects: WorldObject[]): string[] {
  return objects.flatMap((object, index) => {
    if (objectRef(object) === object.object_id) return [];
    const part = PART_NAMES.get(object.object_type) ?? object.object_type.slice(0, 40).replaceAll("_", " ");
    return `The ${part} (objects.${index}) was changed: it does not match its hash.`;
  });
}

function checkObjects({ objects, receipt_ref }: ReceiptFile): { problems: string[]; record?: PastRecord } {
  const altered = alteredParts(objects);
  const byRef = new Map(objects.map((object) => [object.object_id, object]));
  const receipt = byRef.get(receipt_ref);
  if (!receipt) return { problems: [...altered, "The receipt that receipt_ref names is not among the objects."] };
  // Even where a hash is wrong, recomputing says more exactly what was changed.
  const checked = checkReceipt(receipt, (ref) => byRef.get(ref));
  const problems = [...altered, ...checked.problems];
  if (problems.length > 0) return { problems };
  if (checked.objects.size < objects.length)
    return { problems: ["The objects include one that the receipt does not cover."] };
  const result = byRef.get(String(receipt.payload.result_ref)) as WorldObject;
  if (![SESSION, REVIEW].includes(result.object_type))
    return { problems: ["The receipt is not of a Council or a review."] };
  try {
    return { problems, record: recordOf(result, receipt_ref, (ref) => byRef.get(ref) as WorldObject) };
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    return { problems: ["The receipt or its record is malformed."] };
  }
}

export interface Verification {
  status: "verified" | "failed";
  problems: string[];
  /** Of the key that signed it. Null for a stored receipt, or where the signature is wrong. */
  fingerprint: string | null;
  /** What was verified. */
  record: PastRecord | null;
}

/** Checks an exported file with no store. `pinned` is the fingerprint that its key must have. */
export function verifyReceiptFile(given: JsonObject, pinned?: string): Verification {
  let file: ReceiptFile;
  try {
    file = parseFields(ReceiptFile, given, { subject: "The file" });
  } catch (error) {
    return { status: "failed", problems: [(error as Error).message], fingerprint: null, record: null };
  }
  const { problems, record } = checkObjects(file);
  const fingerprint = isSignedBy(file.public_key, signedText(file), file.signature)
    ? fingerprintOf(file.public_key)
    : null;
  if (!fingerprint) problems.push("The signature does not fit the public_key and the receipt_ref.");
  else if (pinned && pinned !== fingerprint) problems.push(`It was signed by ${fingerprint}, not by the pinned key.`);
  return problems.length === 0 && record
    ? { status: "verified", problems, fingerprint, record }
    : { status: "failed", problems, fingerprint, record: null };
}
