import type { Define } from "../cli.ts";

export const worker: Define = () => {};
