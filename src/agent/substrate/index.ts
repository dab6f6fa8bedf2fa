// The whole substrate: four pure functions and frozen data. Nothing here can be set, replaced or switched off.
export { AUTONOMY_LEVELS, autonomyResolve } from "./autonomy.ts";
export { assessCapability, type Candidate } from "./capability.ts";
export { type Discernment, discern, type Perceived, type Proposal } from "./discern.ts";
export { LAWS, LAWS_BLOCK } from "./laws.ts";
export { type RppPrompt, wrap } from "./wrap.ts";
