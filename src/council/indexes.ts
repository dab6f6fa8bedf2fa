import type { Index } from "../store/store.ts";
import { historyIndex } from "./history-index.ts";
import { minorityIndex } from "./minority.ts";

/** The indexes that cover sessions. A Council brings them up to date as it is stored, so no search has to. */
export const SESSION_INDEXES: Index[] = [minorityIndex, historyIndex];
