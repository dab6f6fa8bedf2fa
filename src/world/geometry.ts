import { ref } from "../core/ref.ts";

export type Region = {
  region_id: string;
  label: string;
  description: string;
  x: number;
  y: number;
  neighbors: string[];
};

const PLACES: [id: string, x: number, y: number, label: string, description: string][] = [
  ["agora", 0, 2, "Agora", "The square for argument about culture and public life."],
  ["archive", -2, 1, "Archive", "Where the past is read from its sources."],
  ["assembly", 0, -2, "Assembly", "The chamber of the UN simulation."],
  ["bureaucratic_vote_room", 4, 0, "Vote Room", "Where citizens conduct civic business."],
  ["commons", 2, 1, "Commons", "The room for idle talk and table games."],
  ["dungeon", 2, -2, "Dungeon", "The ground of the text adventures."],
  ["observatory", 0, 0, "Observatory", "The centre of the map, for careful analysis."],
  ["upside_down", 4, -3, "Upside Down", "Where candidates for citizenship wait on parole."],
];

const PATHS: [string, string][] = [
  ["observatory", "agora"],
  ["observatory", "archive"],
  ["observatory", "assembly"],
  ["observatory", "bureaucratic_vote_room"],
  ["observatory", "commons"],
  ["observatory", "dungeon"],
  ["agora", "archive"],
  ["agora", "commons"],
  ["assembly", "commons"],
  ["assembly", "dungeon"],
  ["commons", "dungeon"],
  ["commons", "bureaucratic_vote_room"],
  ["bureaucratic_vote_room", "upside_down"],
];

const neighborsOf = (id: string): string[] => PATHS.flatMap(([a, b]) => (a === id ? b : b === id ? a : [])).sort();

export const GEOMETRY_ID = "named-regions-v4";

export const REGIONS: Region[] = PLACES.map(([region_id, x, y, label, description]) => ({
  region_id,
  label,
  description,
  x,
  y,
  neighbors: neighborsOf(region_id),
}));

export const REGION_IDS = PLACES.map(([id]) => id);

/** It covers the shape of the map alone, so rewording a label leaves stored presence valid. */
export const TOPOLOGY_REF = ref("geometry", {
  geometry_id: GEOMETRY_ID,
  regions: REGIONS.map(({ region_id, x, y, neighbors }) => ({ region_id, x, y, neighbors })),
});

export const regionOf = (id: string): Region | undefined => REGIONS.find(({ region_id }) => region_id === id);

/** The fewest paths between two known regions. */
export function hopDistance(source: string, target: string): number {
  let hops = 0;
  for (let reached = [source]; !reached.includes(target); hops += 1)
    reached = [...new Set(reached.flatMap(neighborsOf))];
  return hops;
}
