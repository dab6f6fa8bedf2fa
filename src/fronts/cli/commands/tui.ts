import type { Define } from "../cli.ts";

export const tui: Define = () => {};
