import { invalid, NotStored } from "../core/errors.ts";
import { REVIEW, searchHistory, seqsWithPrefix } from "../council/history-index.ts";
import { receiptFor } from "../council/receipts/receipt.ts";
import { claimsOf } from "../council/receipts/verify.ts";
import { SESSION, type Session } from "../council/session.ts";
import { type ReviewRecord, reviewReceipt } from "../review/record.ts";
import type { Entry } from "../store/store.ts";
import { objectOf, objectRef, type World } from "../world/world.ts";

const PREFIX = /^(?:object:)?([0-9a-f]{4,64})$/i;

function entryNamed({ store }: World, name: string): Entry {
  if (name === "last") {
    const [latest] = searchHistory(store, {}, 1);
    if (!latest) throw new NotStored("No Council has been held here yet. Hold one with nexus ask.");
    return store.at(latest.seq);
  }
  const digits = PREFIX.exec(name)?.[1];
  if (!digits) throw invalid(`"${name}" is not a ref. Give last, or at least the first four hex digits of one.`);
  const [seq, another] = seqsWithPrefix(store, digits);
  if (seq === undefined)
    throw new NotStored(`No Council or receipt here starts with ${name}. nexus history lists them.`);
  if (another !== undefined) throw invalid(`Several refs start with ${name}. Give more digits.`);
  return store.at(seq);
}

/** A session of another runtime may have a receipt that names another protocol, and so has to be looked for. */
export function receiptRefOf({ store }: World, entry: Entry): string {
  if (entry.type === REVIEW) return objectRef(reviewReceipt(objectOf<ReviewRecord>(entry)));
  const session = objectOf<Session>(entry);
  const expected = objectRef(receiptFor(session));
  if (session.payload.procedure || store.find(expected)) return expected;
  for (const { ref, content } of store.entries(["receipt"])) if (content.payload.result_ref === entry.ref) return ref;
  return expected;
}

/** The ref of the receipt that is named, or of the one that belongs to the Council that is named. */
export function findReceiptRef(world: World, name: string): string {
  const entry = entryNamed(world, name.trim());
  return entry.type === "receipt" ? entry.ref : receiptRefOf(world, entry);
}

/** The Council or review that `last`, its own ref, its receipt's ref or the start of either names. */
export function findCouncil(world: World, name: string): Entry {
  const entry = entryNamed(world, name.trim());
  const council = entry.type === "receipt" ? world.store.find(claimsOf(objectOf(entry)).result_ref) : entry;
  if (council?.type === SESSION || council?.type === REVIEW) return council;
  throw invalid(`${name} is a receipt, but not of a Council that is stored here. nexus history lists those.`);
}
