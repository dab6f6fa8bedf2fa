import type { Override } from "../core/host.ts";

/** Where later layers plug into earlier ones. This loads at start-up, so whatever is heavy sits behind `import()`. */
export const WIRING: Override[] = [];
