import type { Define } from "../cli.ts";

export const agent: Define = () => {};
