import type { Define } from "../cli.ts";

export const serve: Define = () => {};
