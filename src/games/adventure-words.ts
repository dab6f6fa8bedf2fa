const WAYS = ["north", "south", "east", "west", "up", "down", "in", "out"];
const SYNONYMS = new Map([
  ["get", "take"],
  ["i", "inventory"],
  ["l", "look"],
]);

/** The short forms that players of text adventures expect: `n`, `get the axe`, `take gift card`. */
export function readCommand(words: string[], things: string[]): string[] {
  const [first = "", ...rest] = words.filter((word) => word !== "the" && word !== "with" && word !== "to");
  const named = first === "go" ? rest.join(" ") : [first, ...rest].join(" ");
  const way = WAYS.find((each, place) => each === named || (place < 6 && each[0] === named));
  if (way) return ["go", way];
  return [SYNONYMS.get(first) ?? first, ...(things.includes(rest.join("_")) ? [rest.join("_")] : rest)];
}
