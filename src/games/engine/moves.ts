import type { Game } from "./game.ts";

const LONG_LIST = 40;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/\S+/g) ?? [];

const partsOf = (text: string): string[] => text.toLowerCase().match(/[^\s_-]+/g) ?? [];

/** The legal moves that typed words abbreviate: `red 7` finds `play red-7-a`. A word with a digit in it is never cut. */
export function abbreviated(typed: string, legal: string[]): string[] {
  const wanted = partsOf(typed);
  const fits = (move: string, whole: boolean): boolean => {
    let found = 0;
    for (const part of partsOf(move)) {
      const next = wanted[found];
      if (next && (part === next || (!whole && !/\d/.test(next) && part.startsWith(next)))) found += 1;
    }
    return found > 0 && found === wanted.length;
  };
  const whole = legal.filter((move) => fits(move, true));
  return whole.length > 0 ? whole : legal.filter((move) => fits(move, false));
}

function argumentsByVerb(moves: string[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const move of moves) {
    const [verb = "", ...rest] = move.split(" ");
    if (!groups.has(verb)) groups.set(verb, []);
    groups.get(verb)?.push(rest.join(" "));
  }
  return groups;
}

/** A run of amounts as its ends and step, and any other long list as its form. */
function collapsed(game: Game, verb: string, args: string[]): string | undefined {
  if (args.length > 5 && args.every((arg) => /^\d+$/.test(arg)))
    return `${verb} N (${args[0]} to ${args.at(-1)}, in steps of ${Number(args[1]) - Number(args[0])})`;
  if (args.length <= LONG_LIST) return undefined;
  return `${Object.keys(game.actions).find((form) => form.startsWith(`${verb} `))} (such as: ${verb} ${args[0]})`;
}

/** Legal moves for a prompt: each in full, unless there are too many of a kind. */
export const spelledOut = (game: Game, moves: string[]): string[] =>
  [...argumentsByVerb(moves)].flatMap(
    ([verb, args]) => collapsed(game, verb, args) ?? args.map((arg) => `${verb} ${arg}`.trim()),
  );

/** Legal moves for a person, in few words: `build|mortgage a|b · roll`. */
export function summarised(game: Game, moves: string[]): string {
  const entries: { verbs: string[]; args: string }[] = [];
  for (const [verb, args] of argumentsByVerb(moves)) {
    const short = collapsed(game, verb, args);
    const listed = short ? "" : args.filter(Boolean).join(" | ");
    const alike = listed && entries.find((entry) => entry.args === listed);
    if (!short && listed && args.includes("")) entries.push({ verbs: [verb], args: "" });
    if (alike) alike.verbs.push(verb);
    else entries.push({ verbs: [short ?? verb], args: listed });
  }
  return entries.map(({ verbs, args }) => `${verbs.join("/")} ${args}`.trim()).join(" · ");
}
