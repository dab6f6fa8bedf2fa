import { ref } from "../core/ref.ts";
import type { Index } from "../store/store.ts";
import { BY_NEXUS, objectOf, type World } from "../world/world.ts";
import type { Outcome } from "./outcome.ts";

const CALIBRATION = "council_calibration";

/** How often a roster was right at each level of agreement, on a table with known answers. */
export type Calibration = {
  council: string;
  /** The table's file name. */
  data: string;
  models: string[];
  levels: { for: number; blind: boolean; right: number; rows: number }[];
  saved_at_utc: string;
};

export type TrackRecord = Omit<Calibration, "models" | "levels"> & { right: number; rows: number };

/** A result holds for these models only, so it goes quiet when a council's seats change. */
const rosterKey = (models: readonly string[]): string => ref("roster", models.toSorted());

const INDEX: Index = {
  name: "calibrations",
  types: [CALIBRATION],
  schema: "CREATE TABLE IF NOT EXISTS calibrations (roster TEXT PRIMARY KEY, seq INTEGER NOT NULL) WITHOUT ROWID",
  add(db, { seq, content }) {
    db.run("REPLACE INTO calibrations VALUES (?, ?)", rosterKey(content.payload.models as string[]), seq);
  },
};

/** Takes the place of any earlier result for the same models. */
export const saveCalibration = (world: World, payload: Calibration): string =>
  world.put({ object_type: CALIBRATION, payload, provenance: BY_NEXUS }, [INDEX]).object_id;

/** How often this roster was right when it agreed as firmly as in this verdict, if that was measured and saved. */
export function trackRecord(
  world: World,
  verdict: { roster: { model_id: string }[]; not_asked: string[]; result: Outcome },
): TrackRecord | null {
  // With seats spared, "2 of 3" may be a unanimous vote that was cut short.
  if (verdict.not_asked.length > 0) return null;
  const roster = rosterKey(verdict.roster.map(({ model_id }) => model_id));
  const found = world.store
    .indexed(INDEX)
    .get<{ seq: number }>("SELECT seq FROM calibrations WHERE roster = ?", roster);
  if (!found) return null;
  const { council, data, saved_at_utc, levels } = objectOf<Calibration>(world.store.at(found.seq)).payload;
  const { agreement } = verdict.result;
  const level = levels.find((each) => each.for === agreement.for && each.blind === agreement.blind);
  return level ? { council, data, saved_at_utc, right: level.right, rows: level.rows } : null;
}
