import type { Define } from "../cli.ts";

export const batch: Define = () => {};
