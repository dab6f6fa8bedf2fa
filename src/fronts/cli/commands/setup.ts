import type { Define } from "../cli.ts";

export const setup: Define = () => {};
