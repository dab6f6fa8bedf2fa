import type { Define } from "../cli.ts";

export const wall: Define = () => {};
