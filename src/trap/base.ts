import { join } from "node:path";
import { type Host, service } from "../core/host.ts";
import { type Release, tryLock } from "../store/lock.ts";
import { worldService } from "../world/world.ts";
import { trapError } from "./errors.ts";
import { showLock } from "./lock-sign.ts";
import { Records, type Stage, type Trigger } from "./records.ts";
import { isFinal, leadsTo, type State } from "./states.ts";

/**
 * The incident that is open on a trap root, and the mutation lock that goes with it. The chain of states is the
 * truth. The lease and the lock's sign change only inside the store's transactions, so no two processes race for them.
 */
export class Base {
  readonly records: Records;
  isClosed = false;
  readonly #host: Host;
  #lease?: Release;

  constructor(host: Host) {
    this.#host = host;
    this.records = new Records(host.inMemory ? undefined : join(host.roots.trap, "trap.sqlite"));
  }

  get current(): Stage | undefined {
    const stage = this.records.latestStage();
    return stage && !isFinal(stage.state) ? stage : undefined;
  }

  /** Closes an incident whose owner has died, and makes the lock agree with the chain. */
  recover(): void {
    this.records.write(() => {
      const stage = this.current;
      const unowned = stage && !this.#lease && this.#tryLease();
      if (!unowned) return;
      unowned();
      const path: State[] = leadsTo(stage.state, "CLOSED") ? ["CLOSED"] : ["CRASH_RECOVERY", "CLOSED"];
      this.#finish(stage.incident_id, path, "owner_died");
    });
    this.#syncLock();
  }

  /** Opens an incident that this process owns, and locks the world. `furnish` stores what it starts with. */
  activate(trigger: Trigger, furnish: () => void): void {
    const { records } = this;
    const { incident_id } = trigger;
    const taken = (): Error =>
      trapError("incident_already_active", "Another incident is open, or just ending. Close it first.");
    if (this.#lease) throw taken();
    try {
      records.write(() => {
        this.#lease = this.current ? undefined : this.#tryLease();
        if (!this.#lease) throw taken();
        records.begin(trigger);
        records.advance(incident_id, "VALIDATED", "request_checked");
        records.advance(incident_id, "ACTIVATING", "locking_the_world");
        showLock(this.#host, true);
      });
      // Writers ask the gate while they hold the world's write lock, so this waits for one that is already past it.
      this.#host.use(worldService).store.db.transaction(() => {});
      records.write(() => {
        furnish();
        records.advance(incident_id, "ACTIVE", "world_locked");
      });
    } catch (error) {
      this.dropLease();
      if (this.current?.incident_id === incident_id) this.end(incident_id, ["ACTIVATION_FAILED"], "activation_failed");
      throw error;
    }
  }

  /** Takes an incident to a final state, and frees the world. */
  end(incident_id: string, path: State[], reason: string) {
    const close_ref = this.records.write(() => this.#finish(incident_id, path, reason));
    this.#syncLock();
    return { status: "closed", incident_id, state: path.at(-1), close_ref, council_mutation_available: true };
  }

  dropLease(): void {
    this.#lease?.();
    this.#lease = undefined;
  }

  close(): void {
    this.dropLease();
    this.records.store.close();
    this.isClosed = true;
  }

  #finish(incident_id: string, path: State[], reason: string): string {
    for (const state of path) this.records.advance(incident_id, state, reason);
    const final_state_ref = this.records.stageOf(incident_id).object_id;
    return this.records.put("incident_close", { incident_id, states: path, final_state_ref, reason });
  }

  #tryLease(): Release | undefined {
    return this.#host.inMemory ? () => {} : tryLock(join(this.#host.roots.trap, "lease.sqlite"));
  }

  #syncLock(): void {
    this.records.write(() => showLock(this.#host, this.current !== undefined));
  }
}

const baseService = service(
  (host) => new Base(host),
  (base) => base.close(),
);

/** Trap Base, after any crash has been cleared up. */
export function openBase(host: Host): Base {
  const base = host.use(baseService);
  base.recover();
  return base;
}
