import type { Define } from "../cli.ts";

export const citizen: Define = () => {};
