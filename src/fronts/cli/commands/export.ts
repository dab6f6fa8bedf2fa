import type { Define } from "../cli.ts";

export const exportCommand: Define = () => {};
