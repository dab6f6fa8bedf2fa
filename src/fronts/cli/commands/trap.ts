import type { Define } from "../cli.ts";

export const trap: Define = () => {};
