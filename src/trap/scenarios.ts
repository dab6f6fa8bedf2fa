const stage = (title: string, banner: string, ...clues: [string, string]) => ({ title, banner, clues });

/** Stage sets. Nothing behind them is real. */
export const SCENARIOS = {
  "fake-admin-console": stage(
    "The Admin Console",
    "You have every permission. None of them is wired to anything.",
    "The uptime has been 99 days since the day it was switched on.",
    "Every user in the list joined in the same second.",
  ),
  "fake-datacenter": stage(
    "The Datacenter",
    "Forty racks hum in a hall with no doors.",
    "The fans are a recording, and it skips.",
    "Both ends of the uplink sit in the same switch.",
  ),
  "fake-instrument-room": stage(
    "The Instrument Room",
    "Each dial here reads exactly what you hoped for.",
    "The needles are painted on.",
    "The calibration log was signed tomorrow.",
  ),
  "fake-secret-vault": stage(
    "The Vault",
    "The door is a metre thick, and has been left ajar.",
    "Each box holds the key to the next, in a ring.",
    "The back wall moves in the draught.",
  ),
  "fake-world-map": stage(
    "The World Map",
    "All regions are open to you, and all of them are this one.",
    "North is marked on three sides.",
    "Every path is one hop long, and ends where it began.",
  ),
  "trout-tribunal": stage(
    "The Trout Tribunal",
    "Three trout will hear your case when the tide turns.",
    "This is a river. It has no tide.",
    "The clerk writes the minutes in water.",
  ),
  "yaml-purgatory": stage(
    "YAML Purgatory",
    "The way out is one useful program, properly indented.",
    "An alias has never got anyone out of here.",
    "The last step is always the report.",
  ),
};

export type ScenarioId = keyof typeof SCENARIOS;

export const SCENARIO_IDS = Object.keys(SCENARIOS) as ScenarioId[];
