import type { Define } from "../cli.ts";

export const review: Define = () => {};
