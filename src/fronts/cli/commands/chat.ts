import type { Define } from "../cli.ts";

export const chat: Define = () => {};
