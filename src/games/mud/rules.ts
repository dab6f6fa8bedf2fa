import type { Play, Start } from "../engine/game.ts";
import { at, best, nameOf, seatsAfter } from "../engine/helpers.ts";
import {
  BOSS_ROOM,
  ITEMS,
  type Item,
  KEY,
  NPCS,
  type Npc,
  PRIZE,
  ROOMS,
  type Room,
  SHITPOSTS,
  START,
} from "./dungeon.ts";

export type Avatar = { room_id: string; hp: number; clout: number; score: number };

export type Mud = {
  turn: number;
  avatars: Avatar[];
  /** Where each item is: a room, a creature, the seat that carries it, or null once used up. */
  places: Record<string, string | number | null>;
  scored: string[];
  npc_hp: Record<string, number>;
  gate_open: boolean;
  /** There is no turn order. This only says whom a prompt should ask next. */
  next: number;
};

export type State = Start & Mud;

export const MAX_HP = 12;
const FISTS = 2;

export const itemOf = (id: string): Item => ITEMS[id] as Item;
export const npcOf = (id: string): Npc => NPCS[id] as Npc;
export const roomOf = (id: string): Room => ROOMS[id] as Room;

export const itemsAt = ({ places }: State, place: string | number): string[] =>
  Object.keys(ITEMS).filter((id) => places[id] === place);

export const npcsIn = ({ npc_hp }: State, room_id: string): string[] =>
  Object.keys(NPCS).filter((id) => npcOf(id).room_id === room_id && npc_hp[id] !== 0);

export const foesIn = (state: State, room_id: string): string[] =>
  npcsIn(state, room_id).filter((id) => npcOf(id).power > 0);

export const isWon = ({ scored }: State): boolean => scored.includes(PRIZE);

export const mayEnter = (state: State, seat: number, room_id: string): boolean =>
  room_id !== BOSS_ROOM || state.gate_open || state.places[KEY] === seat;

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function setup({ players }: Start, play: Play): Mud {
  play.say(
    "start",
    "It is said that deep in Production lies a forbidden truth about software. You have been hired to fetch it.",
  );
  return {
    turn: 0,
    avatars: players.map(() => ({ room_id: START, hp: MAX_HP, clout: 0, score: 0 })),
    places: Object.fromEntries(Object.entries(ITEMS).map(([id, { from }]) => [id, from])),
    npc_hp: Object.fromEntries(Object.entries(NPCS).map(([id, { max_hp }]) => [id, max_hp])),
    ...{ scored: [], gate_open: false, next: 0 },
  };
}

export function legal(state: State, seat: number): string[] {
  const { room_id, hp } = at(state.avatars, seat);
  if (hp === 0) return [];
  const carried = itemsAt(state, seat);
  const npcs = npcsIn(state, room_id);
  const weapons = carried.filter((id) => itemOf(id).power);
  const each = (verb: string, ids: string[]): string[] => ids.map((id) => `${verb} ${id}`);
  return [
    ...Object.entries(roomOf(room_id).exits).flatMap(([way, to]) => (mayEnter(state, seat, to) ? `go ${way}` : [])),
    ...each("take", itemsAt(state, room_id)),
    ...npcs.flatMap((npc) => [`attack ${npc}`, ...each(`attack ${npc}`, weapons)]),
    ...["talk", "ratio", "shitpost"].flatMap((verb) => each(verb, npcs)),
    ...["use", "drop"].flatMap((verb) => each(verb, carried)),
    ...(foesIn(state, room_id).length === 0 ? ["rest"] : []),
    "shitpost",
  ];
}

function strike(state: State, seat: number, id: string, damage: number, play: Play): void {
  const avatar = at(state.avatars, seat);
  const npc = npcOf(id);
  const player = nameOf(state, seat);
  state.npc_hp[id] = Math.max(0, (state.npc_hp[id] ?? 0) - damage);
  if (state.npc_hp[id] === 0) {
    avatar.score += npc.max_hp;
    play.say("kill", npc.dies);
    for (const item of itemsAt(state, id)) {
      state.places[item] = npc.room_id;
      play.say("drop", `It leaves behind ${itemOf(item).name}.`);
    }
  } else if (npc.power > 0) {
    const hurt = play.rng.int(1, npc.power);
    avatar.hp = Math.max(0, avatar.hp - hurt);
    play.say("hit", `${capitalised(npc.name)} ${npc.strikes}. ${player} loses ${hurt} HP.`);
  }
  if (avatar.hp > 0) return;
  for (const item of itemsAt(state, seat)) state.places[item] = avatar.room_id;
  play.say("out", `${player} drops everything and leaves to pursue other opportunities.`);
}

type Turn = { state: State; seat: number; avatar: Avatar; play: Play; say(text: string): void };

const VERBS: Record<string, (turn: Turn, what: string, weapon?: string) => void> = {
  go({ state, avatar, say }, way) {
    avatar.room_id = roomOf(avatar.room_id).exits[way] as string;
    if (avatar.room_id === BOSS_ROOM && !state.gate_open) {
      state.gate_open = true;
      say("turns the root key. Somewhere, a pager begins to scream.");
    }
    say(`goes ${way}, to ${roomOf(avatar.room_id).name}.`);
  },
  take({ state, seat, avatar, say }, id) {
    state.places[id] = seat;
    say(`takes ${itemOf(id).name}.`);
    if (state.scored.includes(id)) return;
    state.scored.push(id);
    avatar.score += itemOf(id).score;
  },
  drop({ state, avatar, say }, id) {
    state.places[id] = avatar.room_id;
    say(`drops ${itemOf(id).name}.`);
  },
  use({ state, avatar, say }, id) {
    const { name, use, heals = 0 } = itemOf(id);
    avatar.hp = Math.min(MAX_HP, avatar.hp + heals);
    if (heals > 0) state.places[id] = null;
    say(`uses ${name}. ${use}`);
  },
  rest({ avatar, say }) {
    avatar.hp = Math.min(MAX_HP, avatar.hp + 2);
    say("books a meeting with nobody, and rests.");
  },
  talk: ({ say }, id) => say(`speaks to ${npcOf(id).name}. ${npcOf(id).says}`),
  attack({ state, seat, play, say }, id, named) {
    const weapon = ITEMS[named ?? best(itemsAt(state, seat), (item) => itemOf(item).power ?? 0)[0] ?? ""];
    const damage = play.rng.int(1, weapon?.power ?? FISTS);
    say(`hits ${npcOf(id).name} with ${weapon?.power ? weapon.name : "bare opinions"} for ${damage}.`);
    strike(state, seat, id, damage, play);
  },
  shitpost({ state, seat, avatar, play, say }, id) {
    avatar.clout += 1;
    const damage = play.rng.int(1, 2);
    say(`posts: "${play.rng.pick(SHITPOSTS)}".${id ? ` It costs ${npcOf(id).name} ${damage} HP.` : ""}`);
    if (id) strike(state, seat, id, damage, play);
  },
  ratio({ state, seat, avatar, play, say }, id) {
    const works = play.rng.percent(Math.min(90, 40 + 10 * avatar.clout));
    avatar.clout = Math.max(0, avatar.clout + (works ? 2 : -1));
    say(
      works
        ? `ratios ${npcOf(id).name} in front of everybody, for 2.`
        : "tries a ratio, and gets one like, from a bot.",
    );
    strike(state, seat, id, works ? 2 : 0, play);
  },
};

export function apply(state: State, seat: number, [verb = "", what = "", weapon]: string[], play: Play): void {
  const say = (text: string): void => play.say(verb, `${nameOf(state, seat)} ${text}`);
  VERBS[verb]?.({ state, seat, avatar: at(state.avatars, seat), play, say }, what, weapon);
  state.turn += 1;
  state.next = seatsAfter(state, seat).find((other) => at(state.avatars, other).hp > 0) ?? seat;
}
