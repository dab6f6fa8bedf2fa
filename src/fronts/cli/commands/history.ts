import type { Define } from "../cli.ts";

export const history: Define = () => {};
