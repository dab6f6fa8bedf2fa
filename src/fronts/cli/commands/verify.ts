import type { Define } from "../cli.ts";

export const verify: Define = () => {};
