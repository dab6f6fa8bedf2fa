import { onScopeDispose, ref, shallowRef, watchEffect } from "vue";
import { get } from "./api.ts";

/** What a GET gives, read again when its path changes, on `reload`, and every `everyMs`. */
export function useResource<Data>(path: () => string, everyMs?: number) {
  const data = shallowRef<Data>();
  const error = ref("");
  let latest = 0;
  let pending = 0;

  async function reload(): Promise<void> {
    const turn = ++latest;
    pending += 1;
    try {
      const fresh = await get<Data>(path());
      if (turn === latest) [data.value, error.value] = [fresh, ""];
    } catch (failure) {
      if (turn === latest) error.value = (failure as Error).message;
    }
    pending -= 1;
  }

  watchEffect(reload);
  if (everyMs) {
    const timer = setInterval(() => pending > 0 || reload(), everyMs);
    onScopeDispose(() => clearInterval(timer));
  }
  return { data, error, reload };
}

/** Something that the user sets off: one at a time, with its failure kept to show. */
export function useAction() {
  const busy = ref(false);
  const error = ref("");
  let controller = new AbortController();

  async function run(work: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
    if (busy.value) return;
    controller = new AbortController();
    [busy.value, error.value] = [true, ""];
    try {
      await work(controller.signal);
    } catch (failure) {
      if (!controller.signal.aborted) error.value = (failure as Error).message;
    }
    busy.value = false;
  }

  return { busy, error, run, cancel: () => controller.abort() };
}

/** The latest action's warnings, which outlast the page that it was taken on. */
export const warnings = ref<string[]>([]);

export function keepWarnings(reply: { warnings?: string[] }): void {
  warnings.value = reply.warnings ?? [];
}
