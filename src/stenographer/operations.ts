import * as z from "zod/mini";
import { canonical } from "../core/canonical.ts";
import { NexusError } from "../core/errors.ts";
import { Integer, Text } from "../core/fields.ts";
import { LIMITS } from "../core/limits.ts";
import { operation } from "../core/operation.ts";
import { isRef } from "../core/ref.ts";
import { ACTION_TYPES, type LedgerRecord } from "./ledger.ts";
import { stenographerService } from "./stenographer.ts";

const Nothing = z.strictObject({});

export const status = operation({
  name: "stenographer.status",
  summary: "Count the ledger's records, and any outputs that this process failed to record.",
  input: Nothing,
  run: (_, { use }) => use(stenographerService).status(),
});

export const list = operation({
  name: "stenographer.list",
  summary: "List the latest model outputs, oldest first.",
  input: z.strictObject({
    limit: z._default(Integer(1, 1000), 100),
    action_type: z.optional(z.enum(ACTION_TYPES)),
    member_id: z.optional(Text),
  }),
  codes: { limit: "stenographer_invalid_query", action_type: "stenographer_invalid_query" },
  run({ limit, ...filter }, { use }) {
    const ledger = use(stenographerService).read();
    const records: LedgerRecord[] = [];
    let size = 0;
    for (const sequence of ledger.latest(filter, limit)) {
      const record = ledger.at(sequence);
      size += record.payload.action.output.stored_char_count;
      if (size > LIMITS.replyBytes) break;
      records.unshift(record);
    }
    const total_matches = ledger.counts(filter).reduce((sum, count) => sum + count.records, 0);
    return { records, total_matches, returned: records.length, truncated: records.length < total_matches };
  },
});

export const inspect = operation({
  name: "stenographer.inspect",
  summary: "Read one record.",
  input: z.strictObject({ record_ref: Text }),
  run({ record_ref }, { use }) {
    const remedy = "stenographer.list shows the refs of records.";
    if (/^(object|trap):/.test(record_ref)) {
      throw new NexusError("stenographer_reference_scope_violation", `That ref belongs to another store. ${remedy}`);
    }
    if (!isRef("steno", record_ref))
      throw new NexusError("stenographer_invalid_reference", `That ref is malformed. ${remedy}`);
    const record = use(stenographerService).read().find(record_ref);
    if (!record) throw new NexusError("stenographer_record_not_found", `The ledger has no such record. ${remedy}`);
    return { record, canonical_json: canonical(record) };
  },
});

export const verify = operation({
  name: "stenographer.verify",
  summary: "Check every record's hash and its link to the one before.",
  input: Nothing,
  run(_, { use }) {
    const ledger = use(stenographerService).read();
    ledger.verify();
    return { integrity: "valid", ...ledger.head() };
  },
});

export const summary = operation({
  name: "stenographer.summary",
  summary: "Count the records by action, member and adapter.",
  input: Nothing,
  run(_, { use }) {
    const ledger = use(stenographerService).read();
    const head = ledger.head();
    const counts = ledger.counts();
    const by = (field: "action_type" | "member_id" | "adapter_id"): Record<string, number> => {
      const totals = new Map<string, number>();
      for (const count of counts) totals.set(count[field], (totals.get(count[field]) ?? 0) + count.records);
      return Object.fromEntries(totals);
    };
    const timeOf = (sequence: number): string | null => head.head_ref && ledger.at(sequence).payload.recorded_at_utc;
    return {
      ...head,
      action_counts: by("action_type"),
      member_counts: by("member_id"),
      adapter_counts: by("adapter_id"),
      secret_scrubbed_records: counts.reduce((sum, count) => sum + count.scrubbed, 0),
      first_recorded_at_utc: timeOf(1),
      last_recorded_at_utc: timeOf(head.record_count),
    };
  },
});

export const exportRefs = operation({
  name: "stenographer.export",
  summary: "List the ref of every record, in order.",
  input: Nothing,
  run(_, { use }) {
    const ledger = use(stenographerService).read();
    return { ...ledger.head(), record_refs: Array.from(ledger.store.entries(), ({ ref }) => ref) };
  },
});
