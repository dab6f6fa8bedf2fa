export * from "./open-mic.ts";
export * from "./progression.ts";
