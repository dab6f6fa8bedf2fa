import type { Define } from "../cli.ts";

export const evalCommand: Define = () => {};
