import type { Define } from "../cli.ts";

export const auth: Define = () => {};
