import type { Define } from "../cli.ts";

export const play: Define = () => {};
