import type { Define } from "../cli.ts";

export const world: Define = () => {};
