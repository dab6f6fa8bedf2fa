export const STATS = ["economy", "military", "stability", "influence", "reputation"] as const;

export type Stat = (typeof STATS)[number];

export const COUNTRIES: Record<string, string> = {
  brumia: "Brumia",
  drossland: "Drossland",
  ostravel: "Ostravel",
  pelagos: "Pelagos",
  quorrin: "Quorrin",
  velmark: "Velmark",
};

export const CAUSES = [
  "a river that has moved without telling anybody",
  "the rightful origin of a dumpling",
  "an island that exists at low tide",
  "a mistranslated birthday telegram",
  "the seating plan at the last peace conference",
  "a song contest result from forty years ago",
  "a coffee ring on the original map of the border",
];

/** `#` stands for the country that it happens to. */
export const EVENTS: { text: string; stat: Stat; change: number; tension: number }[] = [
  {
    text: "# finds lithium under its national monument, and discovers that it never liked the monument.",
    stat: "economy",
    change: 1,
    tension: 0,
  },
  {
    text: "The cabinet of # resigns by accident, through a shared calendar.",
    stat: "stability",
    change: -1,
    tension: 1,
  },
  { text: "# holds a routine exercise, at night, pointing at everybody.", stat: "military", change: 1, tension: 1 },
  {
    text: "The ambassador of # leaves a microphone on, and is heard to be exactly the same in private.",
    stat: "reputation",
    change: 1,
    tension: -1,
  },
  { text: "# walks out of the chamber, and into a cupboard.", stat: "influence", change: -1, tension: 0 },
];

export const ENDINGS = {
  lasting_peace: "Peace breaks out. Nobody is sure who started it, and historians will credit the weather.",
  uneasy_calm: "The term ends with the guns silent and everybody's hand in their pocket. It will do.",
  stalemate: "The term ends and the fighting does not. The Assembly resolves to remain seized of the matter.",
  dissolution: "The Assembly is ignored so thoroughly that the building is let out for weddings.",
  world_war: "Every alliance is honoured at once. The Assembly's last statement expresses deep concern.",
};
