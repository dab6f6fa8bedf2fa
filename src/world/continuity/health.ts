import type { Context } from "../../core/operation.ts";
import type { Store } from "../../store/store.ts";
import { BY_NEXUS, type World } from "../world.ts";
import { attempt } from "./copy.ts";
import { headOf } from "./manifests.ts";
import { type Copy, holds, recognizedAmong, tipsOf } from "./quorum.ts";
import { ReplicatedStore } from "./replicated-store.ts";
import { Scrub } from "./scrub.ts";

const MAX_LISTED = 1000;

function copiesOf(store: Store): { copies: Copy[]; quorum: number } {
  if (store instanceof ReplicatedStore) return { copies: store.copies, quorum: store.quorum };
  return { copies: [{ id: "primary", open: () => store, startAnew: () => store }], quorum: 1 };
}

/** From the end of each copy and the findings of the last scrub, so it costs the same at any size. */
export function statusOf({ store, root }: World) {
  const { copies, quorum } = copiesOf(store);
  const tips = store instanceof ReplicatedStore ? store.align() : tipsOf(copies);
  const recognized = recognizedAmong(tips, quorum);
  const head = recognized && headOf(recognized.store);
  const replicas = copies.map(({ id }) => {
    const tip = tips.find((each) => each.id === id);
    const agrees = tip && recognized && tip.seq === recognized.seq && holds(tip, recognized);
    return {
      replica_id: id,
      state: agrees ? "current" : tip ? "differs" : "unavailable",
      object_count: tip?.seq ?? null,
    };
  });
  const degraded_ref_count = store.db.get<{ count: number }>("SELECT count(*) AS count FROM findings")?.count ?? 0;
  const healthy = degraded_ref_count === 0 && replicas.every(({ state }) => state === "current");
  return {
    status: root ? (healthy ? "healthy" : "degraded") : "memory_only",
    persistent: Boolean(root),
    read_only: store instanceof ReplicatedStore && store.objection(tips) !== undefined,
    replica_count: copies.length,
    write_quorum: quorum,
    recognized_head_ref: (root && head?.ref) ?? null,
    generation: head?.generation ?? null,
    recognized_object_count: head?.seq ?? 0,
    manifest_count: head ? head.generation + 1 : 0,
    degraded_ref_count,
    replicas,
  };
}

function keepFindings({ db }: Store, { unmended }: Scrub, quorum: number): void {
  db.transaction(() => {
    db.run("DELETE FROM findings");
    // An object that no copy has whole fails only what needs it: no wait would bring it back.
    for (const [ref, whole] of unmended)
      db.run("INSERT INTO findings VALUES (?, ?)", ref, Number(whole > 0 && whole < quorum));
  });
}

export async function scrubWorld(context: Context, world: World, repair: boolean, backups: string[]) {
  const { store, root } = world;
  const plan = { ...copiesOf(store), repair, backups };
  if (store instanceof ReplicatedStore) store.align();
  const scrub = new Scrub(plan);
  const reference = await scrub.run(context);
  const head = attempt(() => headOf(reference));
  attempt(() => keepFindings(store, scrub, plan.quorum));
  const { defects, repairs, unrecoverable } = scrub;
  const repaired = { repair_count: repairs.length, repairs: repairs.slice(0, MAX_LISTED) };
  const payload = { ...repaired, head_ref: head?.ref ?? null };
  const receipt = { object_type: "world_continuity_repair_receipt", payload, provenance: BY_NEXUS };
  const outcome = defects.length === 0 ? "healthy" : repairs.length < defects.length ? "degraded" : "repaired";
  return {
    status: root ? (unrecoverable.length > 0 ? "unrecoverable" : outcome) : "memory_only",
    head_ref: (root && head?.ref) ?? null,
    object_count: head?.seq ?? 0,
    repair,
    defect_count: defects.length,
    defects: defects.slice(0, MAX_LISTED),
    ...repaired,
    repair_receipt_ref: repairs.length > 0 ? world.put(receipt).object_id : null,
    unrecoverable_refs: unrecoverable.length > 0 ? unrecoverable.slice(0, MAX_LISTED) : undefined,
  };
}
