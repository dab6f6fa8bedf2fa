import type { Define } from "../cli.ts";

export const models: Define = () => {};
