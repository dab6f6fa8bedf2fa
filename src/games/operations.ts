export * from "./any-game.ts";
export * from "./protocol/tables.ts";
