import type { Define } from "../cli.ts";

export const mcp: Define = () => {};
