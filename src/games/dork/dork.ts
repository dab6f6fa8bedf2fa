import { readCommand } from "../adventure-words.ts";
import type { Game, Play, Table } from "../engine/game.ts";
import { lines, sum } from "../engine/helpers.ts";
import { DEEDS, type Deed, GATES, IDLING, ITEMS, ROOMS, type Room } from "./story.ts";

type Dork = {
  room_id: string;
  /** Where each item is: a room, in hand, or nowhere. */
  places: Record<string, string | null>;
  done: string[];
  clout: number;
  moves: number;
};

type State = Table & Dork;

const HAND = "hand";
const ANYWHERE = ["look", "inventory", "score", "lurk", "shitpost"];

const roomOf = ({ room_id }: State): Room => ROOMS[room_id] as Room;
const itemsAt = ({ places }: State, place: string): string[] => Object.keys(ITEMS).filter((id) => places[id] === place);
const named = (state: State, place: string): string =>
  itemsAt(state, place)
    .map((id) => ITEMS[id]?.name)
    .join(", ");
const scoreOf = ({ done }: State): number => sum(done.map((move) => DEEDS[move]?.points ?? 0));
const isWon = ({ done }: State): boolean => done.includes("grass");
const shutGate = ({ done }: State, room_id = "") =>
  done.includes(GATES[room_id]?.deed ?? "") ? undefined : GATES[room_id];

const undoneHere = ({ room_id, done }: State): [string, Deed][] =>
  Object.entries(DEEDS).filter(([move, { room }]) => room === room_id && !done.includes(move));

const descriptionOf = (state: State): string =>
  [roomOf(state).description, ...undoneHere(state).flatMap(([, { before }]) => before ?? [])].join(" ");

function legal(state: State): string[] {
  const [here, held] = [itemsAt(state, state.room_id), itemsAt(state, HAND)];
  const isReady = ({ holding, after }: Deed): boolean =>
    (!holding || held.includes(holding)) && (!after || state.done.includes(after));
  return [
    ...Object.entries(roomOf(state).exits).flatMap(([way, to]) => (shutGate(state, to) ? [] : `go ${way}`)),
    ...undoneHere(state).flatMap(([move, deed]) => (isReady(deed) ? move : [])),
    ...here.map((id) => `take ${id}`),
    ...[...here, ...held].map((id) => `read ${id}`),
    ...held.map((id) => `drop ${id}`),
    ...ANYWHERE,
  ];
}

function perform(state: State, move: string, { spends, reveals, text }: Deed): string {
  state.done.push(move);
  if (spends) state.places[spends] = null;
  if (reveals) state.places[reveals] = state.room_id;
  return text;
}

function respond(state: State, [verb = "", what = ""]: string[], play: Play): string {
  if (verb === "go") {
    state.room_id = roomOf(state).exits[what] as string;
    const freed = roomOf(state).outdoors && state.places.off_switch === HAND;
    return `You go ${what}.${freed ? " The Off Switch is warm in your hand. Somewhere near here there is a lawn." : ""}`;
  }
  if (verb === "take" || verb === "drop") {
    state.places[what] = verb === "take" ? HAND : state.room_id;
    return `You ${verb} ${ITEMS[what]?.name}.`;
  }
  if (verb === "shitpost") state.clout += 1;
  if (verb === "read") return ITEMS[what]?.text ?? "";
  if (verb === "look") return descriptionOf(state);
  if (verb === "inventory") return `You carry ${named(state, HAND) || "nothing but opinions"}.`;
  if (verb === "score")
    return `You have ${scoreOf(state)} of 100 points, and ${state.clout} clout, which is worth none.`;
  return play.rng.pick(IDLING[verb] ?? []);
}

function read(words: string[]): string[] {
  const command = readCommand(words, Object.keys(ITEMS));
  return command.join(" ") === "touch grass" ? ["grass"] : command;
}

const show = (state: State) => ({
  status: isWon(state) ? "won" : "playing",
  score: scoreOf(state),
  clout: state.clout,
  moves: state.moves,
});

export const dork: Game<Dork> = {
  schema: "nexus-dork-v2/1",
  objectType: "dork_game_state",
  rules:
    "A text adventure for one. Get into Headquarters, find the Off Switch, carry it outdoors and touch grass. There are 100 points. Read everything.",
  actions: {
    "go DIRECTION": "Walk. n, s, e, w, u, d, in and out work alone.",
    look: "Look around.",
    inventory: "See what you carry (i).",
    score: "See your points.",
    "take ITEM": "Pick it up (get).",
    "drop ITEM": "Put it down.",
    "read ITEM": "Read it.",
    "open THING": "Open it.",
    "ratio SOMEBODY": "Win an argument in public.",
    "mute SOMEBODY": "Stop hearing them.",
    subscribe: "Pay to go on.",
    prompt: "Address an oracle.",
    deploy: "Ship it.",
    grass: "Touch it.",
    lurk: "Do nothing, attentively.",
    shitpost: "Gain clout.",
  },
  setup(_, play) {
    play.say("start", "Your battery is at 3%. For the first time in years, you look up.");
    const places = Object.fromEntries(Object.entries(ITEMS).map(([id, { room }]) => [id, room ?? null]));
    return { room_id: "kerb", places, done: [], clout: 0, moves: 0 };
  },
  turn: () => 0,
  legal,
  read,
  whyNot(words, state) {
    const command = read(words);
    const hint = undoneHere(state).find(([move]) => move === command.join(" "))?.[1].hint;
    return hint ?? (command[0] === "go" ? shutGate(state, roomOf(state).exits[command[1] ?? ""])?.shut : undefined);
  },
  apply(state, _seat, words, play) {
    const move = words.join(" ");
    const deed = DEEDS[move];
    state.moves += 1;
    play.say(words[0] as string, deed ? perform(state, move, deed) : respond(state, words, play));
  },
  outcome: (state) =>
    isWon(state)
      ? {
          winners: state.players,
          text: `You have logged off, with ${scoreOf(state)} of 100 points in ${state.moves} moves.`,
        }
      : null,
  show,
  view(state) {
    const listed = (place: string) => itemsAt(state, place).map((item_id) => ({ item_id, name: ITEMS[item_id]?.name }));
    const { name, exits } = roomOf(state);
    return {
      ...show(state),
      room: { room_id: state.room_id, name, description: descriptionOf(state), exits },
      visible_items: listed(state.room_id),
      inventory: listed(HAND),
      message: state.event_log.at(-1)?.text,
    };
  },
  draw: (state) =>
    lines(
      `── ${roomOf(state).name} · score ${scoreOf(state)} · moves ${state.moves} ──`,
      descriptionOf(state),
      named(state, state.room_id) ? `You see ${named(state, state.room_id)}.` : undefined,
    ),
};
