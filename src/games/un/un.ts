import type { Game } from "../engine/game.ts";
import { best, columns, lines, meter } from "../engine/helpers.ts";
import { type Assembly, apply, countryOf, IDS, isAtWar, MOTIONS, riskOf, type State, setup } from "./rules.ts";
import { COUNTRIES, ENDINGS, STATS } from "./world.ts";

const motionsOn = (targets: string[]): string[] =>
  Object.keys(MOTIONS).flatMap((verb) => targets.map((some) => `${verb} ${some}`));

const GROUPS: string[] = [];
for (const id of IDS) GROUPS.push(id, ...GROUPS.map((group) => `${group} ${id}`));

const ON_ONE = motionsOn(IDS);
const ON_ANY = motionsOn(GROUPS);

const turn = (state: State): number => state.turn % state.players.length;

function legal(state: State, seat: number): string[] {
  const limit = state.options.motions;
  if (seat !== turn(state)) return [];
  if (limit && state.motions >= limit) return ["turn"];
  const talks = state.wars.map(({ a, b }) => `mediate ${[a, b].sort().join(" ")}`);
  return ["turn", ...talks, "do_nothing"].concat(limit ? ON_ONE : ON_ANY);
}

function sensible(state: State, _seat: number, moves: string[]): string[] {
  const talks = moves.filter((move) => move.startsWith("mediate"));
  if (state.motions >= (state.options.motions || 2)) return ["turn"];
  return talks.length > 0 ? talks : best(IDS, (id) => riskOf(state, id)).map((id) => `aid ${id}`);
}

function draw(state: State): string {
  const { motions, turns } = state.options;
  const rows = IDS.map((id) => {
    const country = countryOf(state, id);
    const marks = [country.sanctions > 0 && "sanctioned", country.suspended && "suspended"].filter(Boolean).join(", ");
    const risk = isAtWar(state, id) ? "at war" : `${riskOf(state, id)}%`;
    return [country.name, ...STATS.map((stat) => country[stat]), country.territory, risk, marks];
  });
  return lines(
    `Turn ${state.turn} of ${turns}${motions ? ` · motions left: ${motions - state.motions}` : ""}`,
    `Tension     ${meter(state.world_tension, 20)}`,
    `Legitimacy  ${meter(state.un_legitimacy, 10)}`,
    "",
    columns([["", "econ", "army", "stable", "sway", "repute", "land", "risk", ""], ...rows]),
    ...state.wars.map(({ a, b, score_a, score_b }) => `War: ${COUNTRIES[a]} ${score_a}, ${COUNTRIES[b]} ${score_b}`),
  );
}

export const un: Game<Assembly> = {
  schema: "nexus-un-sim/1",
  objectType: "un_game_state",
  rules:
    "Chair the Assembly, together and in turns, and end the term with no war. Each turn the most restless country at peace may attack the weakest: its risk rises with tension and with an army stronger than its stability. You lose if a turn ends at tension 20 or legitimacy 0.",
  actions: {
    "mediate A B": "Try to end a war. The odds rise with legitimacy.",
    "aid COUNTRY": "Economy, stability and legitimacy +1.",
    "sanction COUNTRY": "Economy and stability -1, tension +1. Lowers its risk.",
    "support COUNTRY": "Economy and influence +1. Tension +1 if it is at war.",
    "recognize COUNTRY": "Influence and reputation +1.",
    "arms COUNTRY": "Military +1, economy -1, tension +2.",
    "meme COUNTRY": "Reputation -1 and tension +1, unless it backfires.",
    "suspend COUNTRY": "Influence -2, tension +1. Lowers its risk.",
    "reinstate COUNTRY": "End a suspension.",
    do_nothing: "Tension +1.",
    turn: "Let time pass: wars are fought, something happens, and a new war may start.",
  },
  options: {
    turns: { value: 12, summary: "the length of the term" },
    motions: { value: 2, summary: "motions a turn; 0 allows any number, each on any number of countries" },
  },
  setup,
  turn,
  legal,
  sensible,
  read: ([verb = "", ...targets]) => [verb, ...new Set(targets.sort())],
  whyNot([verb = "", ...targets]) {
    const unknown = targets.find((id) => !IDS.includes(id));
    return unknown && Object.hasOwn(MOTIONS, verb)
      ? `There is no country "${unknown}". Choose from: ${IDS.join(", ")}.`
      : undefined;
  },
  apply,
  outcome: ({ ending, players }) =>
    ending && { winners: ending === "lasting_peace" || ending === "uneasy_calm" ? players : [], text: ENDINGS[ending] },
  show: ({ turn, world_tension, un_legitimacy, wars, countries, ending }) => ({
    turn,
    world_tension,
    un_legitimacy,
    wars,
    countries,
    ending,
  }),
  draw,
};
