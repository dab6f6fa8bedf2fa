import { ref } from "vue";
import { warnings } from "./state.ts";

const read = (): string[] => location.hash.split("/").slice(1);

/** The parts of the address after `#/`. */
export const route = ref(read());

addEventListener("hashchange", () => {
  route.value = read();
  warnings.value = [];
});

export function go(path: string): void {
  history.pushState(null, "", `#/${path}`);
  route.value = read();
}
