import * as z from "zod/mini";
import { parseFields } from "../../core/fields.ts";
import type { JsonObject } from "../../core/json.ts";
import type { Work } from "../jobs/agenda.ts";
import type { Item } from "../jobs/plan.ts";
import type { Cycle } from "./cycle.ts";
import { type MenuEntry, menuEntry } from "./menu.ts";

export type Done = { result: string; output: string };

export interface Moment {
  cycle: Cycle;
  work: Work;
  /** Commits the intent. Call it before anything leaves the agent's own file. */
  intend(): void;
}

/** An action on the agent's own jobs or peers. It is no tool: it cannot touch the workspace. */
export interface OwnAction {
  entry: MenuEntry;
  /** Offered only to an agent that knows of a peer. */
  social: boolean;
  run(input: JsonObject, moment: Moment): Done | Promise<Done>;
}

export const ownAction = <Input extends z.ZodMiniObject>(action: {
  name: string;
  summary: string;
  input: Input;
  social?: boolean;
  run(input: z.output<Input>, moment: Moment): Done | Promise<Done>;
}): OwnAction => ({
  entry: menuEntry(action.name, action.summary, z.toJSONSchema(action.input, { io: "input" })),
  social: action.social ?? false,
  run: (input, moment) => action.run(parseFields(action.input, input, { subject: action.name }), moment),
});

export const ItemId = z.coerce.number();

/** Discernment has already made sure that the item is one of the job's. */
export const itemNamed = ({ items }: Work, itemId: number): Item => items.find(({ id }) => id === itemId) as Item;
