import { NexusError } from "../core/errors.ts";
import type { JsonObject } from "../core/json.ts";
import type { Database } from "./database.ts";
import type { Entry, Index, Store } from "./store.ts";

export interface ChainOptions {
  name: string;
  types: readonly string[];
  /** The payload field that holds the ref of the entry before, or null at the start. */
  previous: string;
  /** Splits the chain into one strand for each key, such as one for each citizen. */
  strand?: (payload: JsonObject) => string;
  /** The error code for a fork or a gap. */
  brokenCode: string;
}

export interface Head {
  /** The newest entry, or null while the strand is empty. */
  ref: string | null;
  length: number;
}

type HeadRow = Head & { broken_at: string | null };

/**
 * An append-only history in which each entry names the one before. Heads are derived from the entries, so no index
 * can roll one back. To append: inside `store.write(…, [chain])`, read the head and store an entry that names it.
 */
export class Chain implements Index {
  readonly name: string;
  readonly types: readonly string[];
  readonly schema = `CREATE TABLE IF NOT EXISTS chain_heads (
    chain TEXT, strand TEXT, ref TEXT NOT NULL, length INTEGER NOT NULL, broken_at TEXT, PRIMARY KEY (chain, strand)
  ) WITHOUT ROWID`;
  readonly #options: ChainOptions;

  constructor(options: ChainOptions) {
    this.name = options.name;
    this.types = options.types;
    this.#options = options;
  }

  add(db: Database, { ref, content: { payload } }: Entry): void {
    db.run(
      `INSERT INTO chain_heads VALUES (?1, ?2, ?3, 1, iif(?4 IS NULL, NULL, ?3))
       ON CONFLICT DO UPDATE SET broken_at = coalesce(broken_at, iif(ref IS ?4, NULL, ?3)), ref = ?3, length = length + 1`,
      this.name,
      this.#options.strand?.(payload) ?? "",
      ref,
      this.#previous(payload),
    );
  }

  head(store: Store, strand = ""): Head {
    if (!store.holdsAny(this.types)) return { ref: null, length: 0 };
    const select = "SELECT ref, length, broken_at FROM chain_heads WHERE chain = ? AND strand = ?";
    const row = store.indexed(this).get<HeadRow>(select, this.name, strand);
    if (row?.broken_at) throw this.#broken(row.broken_at);
    return { ref: row?.ref ?? null, length: row?.length ?? 0 };
  }

  /** Reads every entry and checks every link. */
  verify(store: Store): void {
    const heads = new Map<string, string>();
    for (const { ref, content } of store.entries(this.types)) {
      const strand = this.#options.strand?.(content.payload) ?? "";
      if (this.#previous(content.payload) !== (heads.get(strand) ?? null)) throw this.#broken(ref);
      heads.set(strand, ref);
    }
    for (const strand of this.strands(store)) {
      const { ref } = this.head(store, strand);
      if (ref && ref !== heads.get(strand)) throw this.#broken(ref);
    }
  }

  strands(store: Store): string[] {
    if (!store.holdsAny(this.types)) return [];
    const rows = store
      .indexed(this)
      .all<{ strand: string }>("SELECT strand FROM chain_heads WHERE chain = ?", this.name);
    return rows.map(({ strand }) => strand);
  }

  #previous(payload: JsonObject): string | null {
    const previous = payload[this.#options.previous];
    return typeof previous === "string" ? previous : null;
  }

  #broken(ref: string): NexusError {
    return new NexusError(
      this.#options.brokenCode,
      `The ${this.name} history forks or breaks at ${ref}. Restore a backup.`,
    );
  }
}
