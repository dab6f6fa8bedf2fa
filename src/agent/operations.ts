export { dials, lifecycle, review, run } from "./operations/control.ts";
export { attest, decide, escalations, refer } from "./operations/escalations.ts";
export { item, job, jobs } from "./operations/jobs.ts";
export { discover, link, share } from "./operations/peers.ts";
export { memory, query, tell, trace } from "./operations/records.ts";
export { heartbeat, peers, register, withdraw } from "./operations/registry.ts";
export { create, list, roles, status } from "./operations/roster.ts";
