import type { Define } from "../cli.ts";

export const doctor: Define = () => {};
