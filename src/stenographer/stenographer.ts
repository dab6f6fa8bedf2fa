import { toNexusError } from "../core/errors.ts";
import { service } from "../core/host.ts";
import { isBusy } from "../store/database.ts";
import { Ledger, type Recorded } from "./ledger.ts";

const MAX_QUEUED = 4096;
const RETRY_MS = 25;

/** A passive observer. It writes after the caller has its result, and counts what it loses as a gap. */
export class Stenographer {
  readonly #root: string | undefined;
  readonly #gaps = new Map<string, number>();
  #ledger?: Ledger;
  #queue: (() => Recorded)[] = [];
  #retry?: NodeJS.Timeout;

  constructor(root: string | undefined) {
    this.#root = root;
  }

  /** Queues a record, which is only built when it is written. Never throws and never waits. */
  observe(record: () => Recorded): void {
    if (this.#queue.length >= MAX_QUEUED) this.#countGaps("queue_full", 1);
    // At once rather than on a timer, since clients end the process with SIGKILL.
    else if (this.#queue.push(record) === 1) setImmediate(() => this.#flush(false));
  }

  /** The ledger, with everything observed so far in it. */
  read(): Ledger {
    this.#flush(true);
    return this.#open();
  }

  status() {
    const head = this.read().head();
    const gap_count = [...this.#gaps.values()].reduce((sum, count) => sum + count, 0);
    const gap_reasons = Object.fromEntries(this.#gaps);
    return { ...head, integrity: "valid", gap_count, gap_reasons, complete_since_process_start: gap_count === 0 };
  }

  close(): void {
    this.#flush(true);
    this.#ledger?.store.close();
  }

  #open(): Ledger {
    this.#ledger ??= new Ledger(this.#root);
    return this.#ledger;
  }

  #flush(mayWait: boolean): void {
    clearTimeout(this.#retry);
    if (this.#queue.length === 0) return;
    try {
      const ledger = this.#open();
      const write = (): void => ledger.store.write(() => ledger.append(this.#queue.map((record) => record())));
      if (mayWait) write();
      else ledger.store.db.withoutWaiting(write);
    } catch (error) {
      if (isBusy(error) && !mayWait) {
        this.#retry = setTimeout(() => this.#flush(false), RETRY_MS).unref();
        return;
      }
      this.#countGaps(toNexusError(error).code, this.#queue.length);
    }
    this.#queue = [];
  }

  #countGaps(reason: string, count: number): void {
    this.#gaps.set(reason, (this.#gaps.get(reason) ?? 0) + count);
  }
}

export const stenographerService = service(
  (host) => new Stenographer(host.inMemory ? undefined : host.roots.stenographer),
  (stenographer) => stenographer.close(),
);
