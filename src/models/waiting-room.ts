/** Where calls wait until something changes. */
export class WaitingRoom {
  readonly #waiting = new Set<() => boolean>();

  /** Waits until `tryEnter` says yes. It is asked now and at each `wake`, oldest first, and takes its place itself. */
  async until(tryEnter: () => boolean, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (tryEnter()) return;
    // A signal of its own, since Node warns of many listeners on one.
    const own = AbortSignal.any([signal]);
    await new Promise<void>((resolve, reject) => {
      const leave = (): void => {
        this.#waiting.delete(attempt);
        reject(signal.reason);
      };
      const attempt = (): boolean => {
        if (!tryEnter()) return false;
        own.removeEventListener("abort", leave);
        resolve();
        return true;
      };
      own.addEventListener("abort", leave, { once: true });
      this.#waiting.add(attempt);
    });
  }

  wake(): void {
    for (const attempt of this.#waiting) if (attempt()) this.#waiting.delete(attempt);
  }
}
