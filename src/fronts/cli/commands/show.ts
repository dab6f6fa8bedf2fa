import type { Define } from "../cli.ts";

export const show: Define = () => {};
