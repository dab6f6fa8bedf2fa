import type { Game, Play, Table } from "../engine/game.ts";
import { at, best, byPlayer, clamp, columns, lines, meter, nameOf, signed } from "../engine/helpers.ts";
import { ARCHETYPES, AXES, type Choice, ENDINGS, type Meters, SCENES, SIDE_EFFECTS, type Trait } from "./story.ts";

type Outcome = "clean_success" | "messy_success" | "comic_mishap";

type LongShift = {
  scene_index: number;
  scenario: Record<string, string>;
  crew: { archetype: string; traits: Record<Trait, number> }[];
  meters: Meters;
  last_transition: { player_id: string; choice_id: string; total: number; outcome: Outcome } | null;
  ending: string | null;
};

type State = Table & LongShift;

const AFTERMATH: Record<Outcome, Partial<Meters>> = {
  clean_success: { morale: 1 },
  messy_success: {},
  comic_mishap: { integrity: -2, weirdness: 1 },
};

const turn = (state: State): number => state.scene_index % state.players.length;

const choicesOf = (state: State): [string, Choice][] => Object.entries(SCENES[state.scene_index]?.choices ?? {});

const told = (text: string, words: Record<string, string>): string =>
  text.replace(/\{(\w+)\}/g, (_, key) => words[key] ?? "");

function apply(state: State, seat: number, [choice_id = ""]: string[], play: Play): void {
  const { trait, shift, success, mishap } = at(SCENES, state.scene_index).choices[choice_id] as Choice;
  const total = at(state.crew, seat).traits[trait] + play.rng.int(0, 3);
  const outcome = total >= 6 ? "clean_success" : total >= 4 ? "messy_success" : "comic_mishap";
  for (const name of Object.keys(state.meters) as (keyof Meters)[])
    state.meters[name] = clamp(state.meters[name] + (shift[name] ?? 0) + (AFTERMATH[outcome][name] ?? 0), 0, 12);
  const player_id = nameOf(state, seat);
  const text = told(outcome === "comic_mishap" ? mishap : success, { ...state.scenario, name: player_id });
  play.say(outcome, outcome === "messy_success" ? `${text} ${at(SIDE_EFFECTS, state.scene_index)}` : text);
  state.last_transition = { player_id, choice_id, total, outcome };
  state.scene_index += 1;
  if (state.scene_index === SCENES.length) state.ending = ENDINGS.find(({ fits }) => fits(state.meters))?.id ?? null;
}

function draw(state: State): string {
  const meters = columns(Object.entries(state.meters).map(([name, value]) => [name, meter(value, 12)]));
  const scene = SCENES[state.scene_index];
  if (!scene) return meters;
  const { archetype, traits } = at(state.crew, turn(state));
  const choices = choicesOf(state).map(([id, { label, trait, shift }]) => [
    id,
    label,
    `${trait} ${traits[trait]}`,
    Object.entries(shift)
      .map(([name, change]) => `${name} ${signed(change)}`)
      .join(", "),
  ]);
  return lines(
    meters,
    "",
    `── Scene ${state.scene_index + 1} of ${SCENES.length} · ${scene.title} ──`,
    told(scene.text, state.scenario),
    "",
    `▶ ${nameOf(state, turn(state))}, ${archetype}`,
    columns(choices),
  );
}

export const longShift: Game<LongShift> = {
  schema: "nexus-long-shift/1",
  objectType: "long_shift_state",
  rules:
    "A comedy in six scenes, played together, about a space crew's bad night. Players take a scene each in turn. A choice shifts the meters and tests a trait plus 0 to 3: 6 is a clean success, 4 a messy one, and less a mishap that damages the ship. The meters pick the ending; keep integrity above 4 to get home unaided.",
  actions: { CHOICE: "One of the scene's three choices, such as diagnose." },
  ownMovesOnly: true,
  setup({ players }, { rng, say }) {
    const scenario = Object.fromEntries(Object.entries(AXES).map(([axis, options]) => [axis, rng.pick(options)]));
    const crew = rng
      .shuffle(ARCHETYPES)
      .slice(0, players.length)
      .map(([archetype, traits]) => ({ archetype, traits }));
    say("start", told("Night shift on {ship}, carrying {cargo}. So far, nothing has happened.", scenario));
    const meters = { integrity: 6, morale: 6, weirdness: 2, salvage: 1 };
    return { scene_index: 0, scenario, crew, meters, last_transition: null, ending: null };
  },
  turn,
  legal: (state, seat) => (seat === turn(state) ? choicesOf(state).map(([id]) => id) : []),
  sensible: (state, seat) =>
    best(choicesOf(state), ([, { trait }]) => at(state.crew, seat).traits[trait]).map(([id]) => id),
  apply,
  outcome({ ending, players, scenario }) {
    const reached = ENDINGS.find(({ id }) => id === ending);
    return reached ? { winners: ending === "towed_home" ? [] : players, text: told(reached.text, scenario) } : null;
  },
  show: (state) => ({
    scene_index: state.scene_index,
    turn_index: state.scene_index,
    scenario: state.scenario,
    characters: byPlayer(state, (seat) => at(state.crew, seat)),
    meters: state.meters,
    legal_actions: choicesOf(state).map(([id]) => id),
    last_transition: state.last_transition,
    ending: state.ending,
  }),
  draw,
};
