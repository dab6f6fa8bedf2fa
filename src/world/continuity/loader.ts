import type { JsonObject } from "../../core/json.ts";
import type { Row } from "../../store/rows.ts";
import type { Store } from "../../store/store.ts";
import type { FoundManifest } from "./files.ts";
import { derivedLink, type Head, keepLink } from "./manifests.ts";

export type ReadObject = (ref: string) => { row: Omit<Row, "seq">; payload: JsonObject };

/** The fields by which the entries of the Wall, of citizenship and of the Failsafe name the one before. */
const CHAIN_FIELDS = ["previous_event_ref", "previous_state_ref", "previous_ballot_ref"];

/** Fills an empty store from a chain of manifests, oldest first, so that it has the same history and the same head. */
export class Loader {
  readonly #store: Store;
  readonly #read: ReadObject;
  readonly #nextDate?: () => number | undefined;
  #head?: Head;

  /** `nextDate` gives, in commit order, dates that are better than those of the files. */
  constructor(store: Store, read: ReadObject, nextDate?: () => number | undefined) {
    this.#nextDate = nextDate;
    this.#store = store;
    this.#read = read;
  }

  /** Call it inside a transaction. `row` spares reading the manifest's object again. */
  add(manifest: Omit<FoundManifest, "text">, row?: Omit<Row, "seq">): void {
    const { generation, ref, body, object_ref, inventory_refs = [] } = manifest;
    const fresh = object_ref && !this.#store.has(object_ref) ? object_ref : null;
    const seq = (this.#head?.seq ?? 0) + inventory_refs.length + (fresh ? 1 : 0);
    // Kept before its objects are stored, since storing one may take a checkpoint of the chain.
    if (derivedLink(this.#head, fresh, seq).ref !== ref) keepLink(this.#store.db, { generation, ref, seq, body });
    if (fresh) this.#insert(row ?? this.#read(fresh).row);
    if (inventory_refs.length > 0) this.#addBaseline(new Set(inventory_refs));
    this.#head = { generation, ref, seq };
  }

  #insert(row: Omit<Row, "seq">): void {
    this.#store.insert({ ...row, stored_at: this.#nextDate?.() ?? row.stored_at });
  }

  /** A baseline is sorted by ref, but the entries of a chain must be stored in their turn. */
  #addBaseline(waiting: Set<string>): void {
    for (const first of waiting) {
      const newestFirst: Omit<Row, "seq">[] = [];
      for (let ref: unknown = first; typeof ref === "string" && waiting.delete(ref); ) {
        const { row, payload } = this.#read(ref);
        newestFirst.push(row);
        ref = CHAIN_FIELDS.map((field) => payload[field]).find(Boolean);
      }
      for (const row of newestFirst.reverse()) this.#insert(row);
    }
  }
}
