export * from "./any-game.ts";
export * from "./protocol/model-games.ts";
export * from "./protocol/stories.ts";
export * from "./protocol/tables.ts";
