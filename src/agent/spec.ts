import * as z from "zod/mini";
import { Amount, Integer } from "../core/fields.ts";
import type { RosterChoice } from "../seats/roster.ts";
import { AUTONOMY_LEVELS } from "./substrate/index.ts";

/** A name is also a file name, so letter case must not tell two agents apart. */
export const Name = z
  .string()
  .check(
    z.toLowerCase(),
    z.regex(/^[a-z0-9][a-z0-9_-]{0,47}$/, "must be up to 48 letters, digits, hyphens and underscores"),
  );

export const Id = Integer(1, Number.MAX_SAFE_INTEGER);

const DIAL_FIELDS = {
  autonomy: z.enum(AUTONOMY_LEVELS),
  /** US dollars, over the agent's whole life. */
  budget: Amount(0, 1e6),
  /** Calls whose price is unknown, which the budget cannot count. */
  unpricedCalls: Integer(0, 1e9),
  /** Cycles that it may go without passing an item. */
  patience: Integer(1, 1e6),
  memoryDurability: Amount(0.000001, 1000),
  promotionThreshold: Amount(0, 100),
  memoryRecallBreadth: Integer(0, 32),
  reviewCadence: Integer(25, 400),
};

export const DialChanges = z.partial(z.strictObject(DIAL_FIELDS));

export type Dials = Required<z.output<typeof DialChanges>>;

export const DEFAULT_DIALS: Dials = {
  autonomy: "medium",
  budget: 5,
  unpricedCalls: 200,
  patience: 100,
  memoryDurability: 1,
  promotionThreshold: 0.6,
  memoryRecallBreadth: 8,
  reviewCadence: 100,
};

/** What the operator decided. Nothing that an agent can do writes to it. */
export interface Spec {
  lattice_id: string;
  seat: string;
  workspace: string;
  role: string;
  identity: string;
  manifest: string[];
  /** The tools that need no approval. */
  granted: string[];
  /** Who settles judgement checks. With nobody, the operator does. */
  judges: RosterChoice | null;
  dials: Dials;
  collaboration: { port: number; skills: boolean; registry?: string } | null;
}
