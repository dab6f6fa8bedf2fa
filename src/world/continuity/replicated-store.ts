import { NexusError } from "../../core/errors.ts";
import { isMalformed } from "../../store/database.ts";
import { type Row, rowOf } from "../../store/rows.ts";
import { type Index, Store } from "../../store/store.ts";
import {
  attempt,
  copyForward,
  copyOptions,
  fileIn,
  inodeOf,
  isWholeObject,
  openCopy,
  setAside,
  wholeRowAmong,
} from "./copy.ts";
import { type Copy, holds, recognizedAmong, type Tip, tipsOf } from "./quorum.ts";
import type { Replication } from "./replication.ts";

const REMEDY = "Bring the missing copies back, or run: nexus world scrub --repair";

const fault = (kind: string, cause: string): NexusError =>
  new NexusError(`world_continuity_${kind}`, `${cause} ${REMEDY}`);

function replicaAt(root: string, id: string): Copy & { close(): void } {
  let store: Store | undefined;
  let inode: number | undefined;
  const close = (): void => {
    store?.close();
    store = undefined;
  };
  const open = (): Store => {
    close();
    store = openCopy(root);
    inode = inodeOf(root);
    return store;
  };
  return {
    id,
    close,
    // A missing folder may be a disk that is not mounted, so only a repair makes it again.
    open: () =>
      attempt(() => (inodeOf(root) === undefined ? undefined : store && inode === inodeOf(root) ? store : open())),
    startAnew() {
      close();
      setAside(root);
      return open();
    },
  };
}

/** A primary that cannot be opened is rebuilt from its replicas. */
function withoutWreck(root: string): string {
  try {
    const store = openCopy(root);
    try {
      rowOf(store.db, 1);
    } finally {
      store.close();
    }
  } catch (error) {
    if (!isMalformed(error)) throw error;
    setAside(root);
  }
  return fileIn(root);
}

/**
 * The primary copy of a world that has replicas. A write commits here and is then copied, so no replica ever has to
 * take a row back; it is acknowledged once a quorum holds it.
 */
export class ReplicatedStore extends Store {
  readonly copies: Copy[];
  readonly quorum: number;
  readonly #root: string;
  readonly #replicas: ReturnType<typeof replicaAt>[];
  #inode: number | undefined;
  /** The last row that a quorum held when the copies were last compared. */
  #agreed = 0;

  constructor(root: string, { roots, quorum }: Replication, beforeWrite?: () => void) {
    super(withoutWreck(root), copyOptions(beforeWrite));
    this.quorum = quorum;
    this.#root = root;
    this.#inode = inodeOf(root);
    this.#replicas = roots.map((replica, index) => replicaAt(replica, `replica-${index + 1}`));
    const startAnew = (): Store => {
      setAside(root);
      return this.#current();
    };
    this.copies = [{ id: "primary", open: () => this.#current(), startAnew }, ...this.#replicas];
    for (const replica of roots) {
      if (this.db.get("SELECT 1 FROM known_replicas WHERE root = ?", replica)) continue;
      attempt(() => {
        openCopy(replica).close();
        this.db.run("INSERT OR IGNORE INTO known_replicas VALUES (?)", replica);
      });
    }
    this.align();
  }

  /** Brings copies that are merely behind up to date: the primary from a quorum, and replicas from the primary. */
  align(): Tip[] {
    const tips = tipsOf(this.copies);
    const primary = tips.find(({ store }) => store === this);
    const recognized = recognizedAmong(tips, this.quorum);
    if (!primary || tips.every(({ digest }) => digest === primary.digest)) return tips;
    const source = recognized && recognized.seq > primary.seq && holds(recognized, primary) ? recognized : primary;
    const stores = tips.map(({ store }) => store);
    for (const behind of tips.filter((tip) => tip.seq < source.seq && holds(source, tip)))
      attempt(() => copyForward(behind.store, source.store, stores));
    return tipsOf(this.copies);
  }

  /** Why nothing may be written now, if there is a reason. */
  objection(tips: Tip[]): NexusError | undefined {
    const primary = tips.find(({ store }) => store === this);
    const agreeing = primary ? tips.filter((tip) => holds(primary, tip)).length : 0;
    if (tips.some((tip) => primary && tip.seq > primary.seq && holds(tip, primary)) || this.#belowQuorum())
      return fault("degraded_read_only", "The world is read-only, since too few copies hold some of its objects.");
    if (agreeing < this.quorum)
      return fault(
        "write_quorum_unavailable",
        `A write needs ${this.quorum} copies of the world, and has ${agreeing}.`,
      );
    return undefined;
  }

  override write<Result>(work: () => Result, indexes?: readonly Index[]): Result {
    if (this.db.inTransaction) return super.write(work, indexes);
    const before = this.align();
    const objection = this.objection(before);
    if (objection) throw objection;
    this.#agreed = recognizedAmong(before, this.quorum)?.seq ?? 0;
    const [result, written] = super.write(() => [work(), this.#primaryTip()] as const, indexes);
    if (this.align().filter((tip) => holds(tip, written)).length < this.quorum)
      throw fault("write_quorum_unavailable", "Too few copies took the write. It will be completed when they can.");
    return result;
  }

  override close(): void {
    for (const replica of this.#replicas) replica.close();
    super.close();
  }

  protected override row(key: number | string): Row | undefined {
    this.ready();
    const rows = this.#stores().map(({ db }) => attempt(() => rowOf(db, key)));
    const [own] = rows;
    // What the open transaction has stored is in no replica yet.
    if (own && own.seq > this.#agreed) return own;
    const whole = rows.filter(isWholeObject);
    const agreed = whole.find((row) => whole.filter(({ digest }) => digest === row.digest).length >= this.quorum);
    if (agreed || whole.length === 0) return agreed ?? own;
    const cause = `A read needs ${this.quorum} whole copies of object:${whole[0]?.digest}, and has ${whole.length}.`;
    throw fault("read_quorum_unavailable", cause);
  }

  protected override whole(row: Row): Row | undefined {
    return super.whole(row) ?? wholeRowAmong(this.#stores(), row);
  }

  override ready(): void {
    if (this.db.inTransaction) return;
    const tips = this.align();
    const recognized = recognizedAmong(tips, this.quorum);
    if (!recognized) throw fault("no_quorum", `No ${this.quorum} copies of the world agree on its history.`);
    if (!holds(this.#primaryTip(), recognized)) throw fault("corrupt", "The primary copy differs from its replicas.");
    this.#agreed = recognized.seq;
  }

  #primaryTip(): Tip {
    const [tip] = tipsOf(this.copies.slice(0, 1));
    if (!tip) throw fault("corrupt", "The primary copy cannot be read.");
    return tip;
  }

  #belowQuorum(): boolean {
    return attempt(() => this.db.get("SELECT 1 FROM findings WHERE below_quorum")) !== undefined;
  }

  #stores(): Store[] {
    return this.copies.flatMap((copy) => copy.open() ?? []);
  }

  #current(): Store {
    if (!this.db.inTransaction && inodeOf(this.#root) !== this.#inode) {
      this.reopen();
      this.#inode = inodeOf(this.#root);
    }
    return this;
  }
}
