import type { Play, Start } from "../engine/game.ts";
import { at, best, clamp } from "../engine/helpers.ts";
import { CAUSES, COUNTRIES, type ENDINGS, EVENTS, STATS, type Stat } from "./world.ts";

export type Country = Record<Stat | "territory" | "sanctions" | "arms_imports" | "meme_heat", number> & {
  name: string;
  suspended: boolean;
};

type War = { a: string; b: string; score_a: number; score_b: number };

export type Assembly = {
  turn: number;
  /** Motions passed this turn. */
  motions: number;
  world_tension: number;
  un_legitimacy: number;
  wars: War[];
  countries: Record<string, Country>;
  ending: keyof typeof ENDINGS | null;
};

export type State = Start & Assembly;

export const IDS = Object.keys(COUNTRIES);

export const countryOf = ({ countries }: Assembly, id: string): Country => countries[id] as Country;

export const isAtWar = ({ wars }: Assembly, id: string): boolean => wars.some(({ a, b }) => a === id || b === id);

/** The chance in a hundred that a country attacks, if it is the most restless one at peace. */
export function riskOf(state: Assembly, id: string): number {
  const { military, stability, meme_heat, sanctions, reputation, suspended } = countryOf(state, id);
  const restraint = 15 * sanctions + 2 * reputation + (suspended ? 15 : 0);
  return clamp(25 + 3 * state.world_tension + 7 * (military - stability) + 5 * meme_heat - restraint, 0, 90);
}

function shift(country: Country, changes: Partial<Record<Stat, number>>): void {
  for (const stat of STATS) country[stat] = clamp(country[stat] + (changes[stat] ?? 0), 0, 12);
}

function mood(state: Assembly, tension: number, legitimacy = 0): void {
  state.world_tension = clamp(state.world_tension + tension, 0, 20);
  state.un_legitimacy = clamp(state.un_legitimacy + legitimacy, 0, 10);
}

function declareWar(state: Assembly, a: string, b: string, play: Play): void {
  state.wars.push({ a, b, score_a: 0, score_b: 0 });
  play.say("war", `${COUNTRIES[a]} is at war with ${COUNTRIES[b]} over ${play.rng.pick(CAUSES)}.`);
}

export function setup(_: Start, play: Play): Assembly {
  const countries = Object.entries(COUNTRIES).map(([id, name]) => {
    const stats = Object.fromEntries(STATS.map((stat) => [stat, play.rng.int(4, 9)]));
    return [id, { name, ...stats, territory: 5, sanctions: 0, arms_imports: 0, meme_heat: 0, suspended: false }];
  });
  const calm = { turn: 0, motions: 0, world_tension: 6, un_legitimacy: 7, wars: [], ending: null };
  const state = { ...calm, countries: Object.fromEntries(countries) };
  const sides = play.rng.shuffle(IDS);
  declareWar(state, at(sides, 0), at(sides, 1), play);
  return state;
}

/** Each motion against one country, which says what came of it. */
export const MOTIONS: Record<string, (state: Assembly, country: Country, id: string, play: Play) => string> = {
  sanction(state, country) {
    shift(country, { economy: -1, stability: -1 });
    country.sanctions += 1;
    mood(state, 1);
    return `${country.name} is sanctioned. Its elite must now ski at home.`;
  },
  aid(state, country) {
    shift(country, { economy: 1, stability: 1 });
    mood(state, 0, 1);
    return `Aid reaches ${country.name}, some of it in the intended form.`;
  },
  support(state, country, id) {
    shift(country, { economy: 1, influence: 1 });
    mood(state, isAtWar(state, id) ? 1 : 0);
    return `The Assembly stands with ${country.name}, at a safe distance.`;
  },
  recognize(_, country) {
    shift(country, { influence: 1, reputation: 1 });
    return `${country.name} is recognised, and its flag is finally hung the right way up.`;
  },
  arms(state, country) {
    shift(country, { military: 1, economy: -1 });
    country.arms_imports += 1;
    mood(state, 2);
    return `${country.name} takes delivery of some strictly agricultural missiles.`;
  },
  meme(state, country, _, { rng }) {
    const backfires = rng.percent(35);
    shift(country, { reputation: backfires ? 1 : -1 });
    country.meme_heat += 1;
    mood(state, 1, backfires ? -1 : 0);
    return `The Assembly posts a meme about ${country.name}${backfires ? ", which has it printed on a stamp" : ". It lands"}.`;
  },
  suspend(state, country) {
    if (country.suspended) return `${country.name} is already suspended, and was not there to hear it.`;
    shift(country, { influence: -2 });
    country.suspended = true;
    mood(state, 1);
    return `${country.name} is suspended, and must hand back its little flag.`;
  },
  reinstate(_, country) {
    if (!country.suspended) return `${country.name} is welcomed back, and asks from where.`;
    shift(country, { influence: 1 });
    country.suspended = false;
    return `${country.name} is reinstated. Nobody mentions it.`;
  },
};

function mediate(state: Assembly, [side]: string[], play: Play): void {
  const war = state.wars.find(({ a, b }) => a === side || b === side) as War;
  const works = play.rng.percent(Math.min(85, 35 + 5 * state.un_legitimacy));
  if (works) state.wars.splice(state.wars.indexOf(war), 1);
  mood(state, works ? -3 : 1);
  const result = works ? "sign a peace, each announcing total victory" : "cannot agree on the shape of the table";
  play.say("mediate", `${COUNTRIES[war.a]} and ${COUNTRIES[war.b]} ${result}.`);
}

function fight(state: Assembly, war: War, play: Play): void {
  const sides = [countryOf(state, war.a), countryOf(state, war.b)];
  const [forceA = 0, forceB = 0] = sides.map((side) => 10 * side.military + 3 * side.stability + play.rng.int(1, 20));
  mood(state, 1);
  if (forceA === forceB) {
    play.say("battle", `${COUNTRIES[war.a]} and ${COUNTRIES[war.b]} fight to a standstill.`);
    return;
  }
  const [victor, loser] = (forceA > forceB ? sides : sides.toReversed()) as [Country, Country];
  war[forceA > forceB ? "score_a" : "score_b"] += 1;
  shift(loser, { economy: -1, stability: -1 });
  const lead = (war.score_a - war.score_b) * Math.sign(forceA - forceB);
  const taken = lead >= 2 && loser.territory > 0 ? 1 : 0;
  victor.territory += taken;
  loser.territory -= taken;
  play.say("battle", `${victor.name} gets the better of ${loser.name}${taken ? " and takes a province" : ""}.`);
  if (loser.stability > 1) return;
  state.wars.splice(state.wars.indexOf(war), 1);
  mood(state, -2);
  play.say("collapse", `${loser.name} can no longer find anybody to surrender on its behalf. The war ends.`);
}

function stirUpWar(state: Assembly, play: Play): void {
  const peaceful = IDS.filter((id) => !isAtWar(state, id));
  const [attacker] = best(peaceful, (id) => riskOf(state, id));
  const [victim] = best(
    peaceful.filter((id) => id !== attacker),
    (id) => -countryOf(state, id).military,
  );
  if (!attacker || !victim || !play.rng.percent(riskOf(state, attacker))) return;
  declareWar(state, attacker, victim, play);
  mood(state, 4, -2);
}

function endingOf({ world_tension, un_legitimacy, turn, wars, options }: State): Assembly["ending"] {
  if (world_tension === 20) return "world_war";
  if (un_legitimacy === 0) return "dissolution";
  if (turn < (options.turns ?? 0)) return null;
  if (wars.length > 0) return "stalemate";
  return world_tension <= 5 ? "lasting_peace" : "uneasy_calm";
}

function passTime(state: State, play: Play): void {
  if (state.wars.length === 0) mood(state, -1);
  for (const war of [...state.wars]) fight(state, war, play);
  const country = countryOf(state, play.rng.pick(IDS));
  const { text, stat, change, tension } = play.rng.pick(EVENTS);
  shift(country, { [stat]: change });
  mood(state, tension);
  play.say("event", text.replace("#", country.name));
  Object.assign(state, { turn: state.turn + 1, motions: 0 });
  if (!endingOf(state)) stirUpWar(state, play);
  state.ending = endingOf(state);
}

export function apply(state: State, _seat: number, [verb = "", ...targets]: string[], play: Play): void {
  state.motions += 1;
  if (verb === "turn") passTime(state, play);
  else if (verb === "mediate") mediate(state, targets, play);
  else if (verb === "do_nothing") {
    mood(state, 1);
    play.say(verb, "The Assembly notes the situation, and then notes lunch.");
  } else for (const id of targets) play.say(verb, MOTIONS[verb]?.(state, countryOf(state, id), id, play) ?? "");
  if (verb === "arms" && state.wars.some(({ a, b }) => targets.includes(a) && targets.includes(b))) mood(state, 0, -1);
}
