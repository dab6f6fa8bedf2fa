import { invalid } from "../core/errors.ts";
import { service, writeGate } from "../core/host.ts";
import type { JsonObject } from "../core/json.ts";
import { ref } from "../core/ref.ts";
import type { Entry, Index, Store } from "../store/store.ts";
import { adoptPythonWorld } from "./continuity/adopt.ts";
import { openCopy } from "./continuity/copy.ts";
import { headOf } from "./continuity/manifests.ts";
import { ReplicatedStore } from "./continuity/replicated-store.ts";
import { type Replication, replicationOf } from "./continuity/replication.ts";

export type Draft<Payload = JsonObject> = { object_type: string; payload: Payload; provenance: JsonObject };
export type WorldObject<Payload = JsonObject> = { object_id: string } & Draft<Payload>;

export const BY_NEXUS = { actor: "nexus" };
export const BY_OPERATOR = { actor: "human_operator" };

/** The ref that a draft has once it is stored. */
export const objectRef = ({ object_type, payload, provenance }: Draft<unknown>): string =>
  ref("object", { object_type, payload, provenance });

export const objectOf = <Payload = JsonObject>({ ref, content }: Entry): WorldObject<Payload> =>
  ({ object_id: ref, ...content }) as unknown as WorldObject<Payload>;

/** The persistent world: objects that never change, addressed by their content. */
export class World {
  readonly store: Store;
  readonly root: string | undefined;

  /** With no root, the world lives in memory. */
  constructor(root: string | undefined, beforeWrite?: () => void, replication?: Replication) {
    this.root = root;
    this.store =
      root && replication ? new ReplicatedStore(root, replication, beforeWrite) : openCopy(root, beforeWrite);
    try {
      if (root) adoptPythonWorld(this.store, root);
    } catch (error) {
      this.store.close();
      throw error;
    }
  }

  /** What a list of this world's objects is ordered by, and the state that it was read from. */
  basis(): { order_basis: string; source_head_ref: string | null } {
    return this.root
      ? { order_basis: "continuity_commit_order", source_head_ref: headOf(this.store).ref }
      : { order_basis: "memory_insertion_order", source_head_ref: null };
  }

  /** Stores an object, whose text must already be scrubbed. Wrap several in `store.write` to commit them together. */
  put<Payload extends object>(draft: Draft<Payload>, indexes: readonly Index[] = []): WorldObject<Payload> {
    const { object_type, payload, provenance } = draft;
    const content = { object_type, payload: payload as JsonObject, provenance };
    return { object_id: this.store.write(() => this.store.put(object_type, content), indexes), ...draft };
  }

  find(ref: string): WorldObject | undefined {
    const entry = this.store.find(ref);
    return entry && objectOf(entry);
  }

  /** An object that must exist. Only a reserved type, which no client can write, may be trusted to have a `Payload`. */
  get<Payload = JsonObject>(ref: string, type?: string): WorldObject<Payload> {
    const object = this.find(ref);
    if (!object) throw invalid(`${ref} is not in this world. Check the ref and the --world folder.`);
    if (type && object.object_type !== type)
      throw invalid(`${ref} is a ${object.object_type}. Give the ref of a ${type}.`);
    return object as WorldObject<Payload>;
  }
}

export const worldService = service(
  (host) => new World(host.inMemory ? undefined : host.roots.world, host.use(writeGate), replicationOf(host)),
  (world) => world.store.close(),
);
