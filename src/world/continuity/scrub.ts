import { canonical } from "../../core/canonical.ts";
import { NexusError } from "../../core/errors.ts";
import type { Context } from "../../core/operation.ts";
import { refOfText } from "../../core/ref.ts";
import { isMalformed } from "../../store/database.ts";
import { type Row, rowOf } from "../../store/rows.ts";
import type { Store } from "../../store/store.ts";
import { attempt, copyForward, isWholeObject } from "./copy.ts";
import { readObject } from "./files.ts";
import { checkpoint, copyKeptLinks, headOf, linksAfter, MANIFEST } from "./manifests.ts";
import { paced } from "./pace.ts";
import { type Copy, holds, recognizedAmong, type Tip, tipsOf } from "./quorum.ts";

export type Defect = { kind: "object" | "manifest" | "head"; ref: string | null; replica_id: string };

export interface ScrubPlan {
  copies: Copy[];
  quorum: number;
  repair: boolean;
  /** Folders with an `objects/` from which a repair may take what no copy has whole. */
  backups: string[];
}

const isSound = ({ store }: Tip): boolean =>
  attempt(() => store.db.get<{ integrity_check: string }>("PRAGMA integrity_check(1)")?.integrity_check) === "ok";

const isFiledRight = ({ type, body }: Row): boolean => body.startsWith(`{"object_type":${canonical(type)},`);

function* places(count: number): Generator<number> {
  for (let seq = 1; seq <= count; seq += 1) yield seq;
}

/** Whether the chain, worked out from its start, is the one that the checkpoints remember. */
async function chainIsSound(context: Context, store: Store): Promise<boolean> {
  const head = attempt(() => headOf(store));
  if (!head) return false;
  let reached = false;
  let intact = true;
  try {
    await paced(context, "manifests checked", head.generation + 1, linksAfter(store.db), ({ ref, body }) => {
      intact &&= refOfText(MANIFEST, body) === ref;
      reached ||= ref === head.ref;
    });
  } catch (error) {
    if (isMalformed(error)) return false;
    throw error;
  }
  return reached && intact;
}

/** One pass over every copy of a world: their files, each object, then the chain of manifests. */
export class Scrub {
  readonly defects: Defect[] = [];
  readonly repairs: Defect[] = [];
  /** The objects that are still damaged somewhere, each with its number of whole copies. */
  readonly unmended = new Map<string, number>();
  /** What no copy has whole. */
  readonly unrecoverable: string[] = [];
  readonly #plan: ScrubPlan;

  constructor(plan: ScrubPlan) {
    this.#plan = plan;
  }

  /** Gives the copy that the others were held against. */
  async run(context: Context): Promise<Store> {
    const reference = this.#checkFiles();
    const tips = tipsOf(this.#plan.copies).filter((tip) => holds(reference, tip) || holds(tip, reference));
    await paced(context, "objects checked", reference.seq, places(reference.seq), (seq) => this.#checkRow(tips, seq));
    for (const { id, store } of tips) {
      if (this.repairs.some(({ kind, replica_id }) => kind === "object" && replica_id === id)) store.dropIndexes();
    }
    await this.#checkChains(context, tips);
    return reference.store;
  }

  #found(defect: Defect, mend?: () => void): boolean {
    this.defects.push(defect);
    const mended = this.#plan.repair && mend !== undefined;
    if (mended) {
      mend();
      this.repairs.push(defect);
    }
    return mended;
  }

  /** Finds the copies that are missing, behind, broken or of another history. */
  #checkFiles(): Tip {
    const tips = tipsOf(this.#plan.copies);
    const sound = tips.filter(isSound);
    const recognized = recognizedAmong(tips, this.#plan.quorum);
    const candidates = [...sound, ...tips].toSorted((a, b) => b.seq - a.seq);
    // Without a quorum, only a history that no copy contradicts may be spread.
    const reference = candidates.find((tip) => (recognized ? [recognized] : tips).every((other) => holds(tip, other)));
    if (!reference) {
      const remedy = "Move the copies that you do not trust out of their folders, then repair.";
      throw new NexusError("world_continuity_no_quorum", `No copy of the world can be told to be right. ${remedy}`);
    }
    const stores = tips.map(({ store }) => store);
    for (const copy of this.#plan.copies) {
      const tip = tips.find(({ id }) => id === copy.id);
      const usable = tip && sound.includes(tip) && (holds(reference, tip) || holds(tip, reference));
      if (usable && tip.seq >= reference.seq) continue;
      const defect = { kind: "head" as const, ref: null, replica_id: copy.id };
      if (!sound.includes(reference)) this.#found(defect);
      else this.#found(defect, () => copyForward(usable ? tip.store : copy.startAnew(), reference.store, stores));
    }
    if (!sound.includes(reference)) this.unrecoverable.push(`the file of ${reference.id}`);
    return reference;
  }

  #checkRow(tips: Tip[], seq: number): void {
    const holders = tips.filter((tip) => tip.seq >= seq);
    const rows = holders.map(({ store }) => attempt(() => rowOf(store.db, seq)));
    const whole = rows.filter(isWholeObject).filter(isFiledRight);
    const votes = (row: Row): number => whole.filter(({ digest }) => digest === row.digest).length;
    const damaged = rows.find(Boolean);
    const good = whole.toSorted((a, b) => votes(b) - votes(a))[0] ?? (damaged && this.#fromBackup(damaged));
    const ref = good || damaged ? `object:${(good ?? damaged)?.digest}` : `entry ${seq}`;
    if (!good) this.unrecoverable.push(ref);
    for (const [at, { id, store }] of holders.entries()) {
      const row = rows[at];
      if (row && whole.includes(row) && row.digest === good?.digest) continue;
      const replace = "REPLACE INTO entries VALUES (?, unhex(?), ?, ?, ?)";
      const mend = good && (() => void store.db.run(replace, seq, good.digest, good.type, good.stored_at, good.body));
      if (!this.#found({ kind: "object", ref, replica_id: id }, mend)) this.unmended.set(ref, good ? votes(good) : 0);
    }
  }

  #fromBackup(damaged: Row): Row | undefined {
    for (const root of this.#plan.backups) {
      const found = attempt(() => readObject(root, `object:${damaged.digest}`));
      if (found) return { ...damaged, type: found.row.type, body: found.row.body };
    }
    return undefined;
  }

  async #checkChains(context: Context, tips: Tip[]): Promise<void> {
    const broken: Tip[] = [];
    for (const tip of tips) if (!(await chainIsSound(context, tip.store))) broken.push(tip);
    const source = tips.find((tip) => !broken.includes(tip))?.store.db;
    if (!source) this.unrecoverable.push("the chain of manifests");
    for (const {
      id,
      store: { db },
    } of broken) {
      const mend =
        source &&
        (() =>
          db.transaction(() => {
            db.exec("DELETE FROM kept_manifests; DELETE FROM manifest_checkpoints");
            copyKeptLinks(db, source);
            checkpoint(db);
          }));
      this.#found({ kind: "manifest", ref: null, replica_id: id }, mend);
    }
  }
}
