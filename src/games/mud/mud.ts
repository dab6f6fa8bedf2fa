import { readCommand } from "../adventure-words.ts";
import type { Game } from "../engine/game.ts";
import { at, best, byPlayer, columns, lines, meter, nameOf } from "../engine/helpers.ts";
import { BOSS_ROOM, ITEMS, OBJECTIVE, PRIZE, ROOMS } from "./dungeon.ts";
import {
  apply,
  foesIn,
  isWon,
  itemOf,
  itemsAt,
  legal,
  MAX_HP,
  type Mud,
  mayEnter,
  npcOf,
  npcsIn,
  roomOf,
  type State,
  setup,
} from "./rules.ts";

function playerOf(state: State, seat: number) {
  const avatar = at(state.avatars, seat);
  return { player_id: nameOf(state, seat), ...avatar, max_hp: MAX_HP, alive: avatar.hp > 0 };
}

const questOf = (state: State) => ({ status: isWon(state) ? "complete" : "open", objective: OBJECTIVE });

function view(state: State, seat: number) {
  const { room_id } = at(state.avatars, seat);
  const listed = (place: string | number) =>
    itemsAt(state, place).map((item_id) => ({ item_id, name: itemOf(item_id).name }));
  return {
    player: playerOf(state, seat),
    room: roomOf(room_id),
    room_items: listed(room_id),
    inventory: listed(seat),
    room_npcs: npcsIn(state, room_id).map((npc_id) => {
      const { name, max_hp, power } = npcOf(npc_id);
      return { npc_id, name, hp: state.npc_hp[npc_id], max_hp, hostile: power > 0 };
    }),
    quest: questOf(state),
  };
}

function surroundings(state: State, seat: number): string {
  const { room_id, name, realm, description, exits } = roomOf(at(state.avatars, seat).room_id);
  const names = (place: string | number): string =>
    itemsAt(state, place)
      .map((id) => itemOf(id).name)
      .join(", ");
  return lines(
    `── ${name} · ${realm} ──`,
    description,
    ...npcsIn(state, room_id).map(
      (id) => `Here is ${npcOf(id).name}: ${meter(state.npc_hp[id] ?? 0, npcOf(id).max_hp)}`,
    ),
    names(room_id) ? `You see ${names(room_id)}.` : undefined,
    names(seat) ? `You carry ${names(seat)}.` : undefined,
    `Exits: ${Object.entries(exits)
      .map(([way, to]) => `${way} to ${roomOf(to).name}`)
      .join("; ")}.`,
    "",
  );
}

function draw(state: State, seat?: number): string {
  const party = state.avatars.map(({ room_id, hp, clout, score }, each) => [
    nameOf(state, each),
    hp > 0 ? meter(hp, MAX_HP) : "out",
    `clout ${clout}`,
    `score ${score}`,
    roomOf(room_id).name,
  ]);
  return lines(seat === undefined ? `Quest: ${OBJECTIVE}` : surroundings(state, seat), columns(party));
}

/** The first step towards the nearest room with loot or a foe in it. Production is left for last. */
function wayOn(state: State, seat: number): string | undefined {
  const ways = new Map([[at(state.avatars, seat).room_id, ""]]);
  for (const [room_id, first] of ways) {
    if (first && room_id !== BOSS_ROOM && itemsAt(state, room_id).length + foesIn(state, room_id).length > 0)
      return first;
    for (const [way, to] of Object.entries(roomOf(room_id).exits))
      if (!ways.has(to) && mayEnter(state, seat, to)) ways.set(to, first || way);
  }
  return ways.get(BOSS_ROOM);
}

function sensible(state: State, seat: number, moves: string[]): string[] {
  const { room_id, hp } = at(state.avatars, seat);
  const [foe] = foesIn(state, room_id);
  const loot = moves.filter((move) => move.startsWith("take"));
  if (loot.length > 0) return loot;
  if (foe && hp > npcOf(foe).power) return [`attack ${foe}`];
  const cures = itemsAt(state, seat).filter((id) => itemOf(id).heals);
  if (foe) return cures.length > 0 ? [`use ${cures[0]}`] : moves.filter((move) => move.startsWith("go"));
  const way = wayOn(state, seat);
  return [hp < MAX_HP - 1 || !way ? "rest" : `go ${way}`];
}

export const mud: Game<Mud> = {
  schema: "nexus-cursed-mud/1",
  objectType: "mud_game_state",
  rules: `A dungeon shared by all players, who may act in any order. ${OBJECTIVE} Foes that survive a blow hit back; at 0 HP you are out. Items score for whoever finds them first, and a kill scores its victim's HP. If the quest is completed, the top score wins.`,
  actions: {
    "go DIRECTION": "Walk. n, s, e, w, u and d work alone.",
    "take ITEM": "Pick it up.",
    "drop ITEM": "Put it down.",
    "use ITEM": "Drink, read or try it.",
    "attack NPC [WEAPON]": "Strike, with your best weapon unless you name one.",
    "talk NPC": "Hear what it has to say.",
    "shitpost [NPC]": "Clout +1, and 1 or 2 damage to a target.",
    "ratio NPC": "2 damage and clout +2 if it works, else clout -1. Clout helps.",
    rest: "Regain 2 HP, away from foes.",
  },
  setup,
  turn: (state) => state.next,
  legal,
  sensible,
  read: (words) => readCommand(words, Object.keys(ITEMS)),
  whyNot([verb = "", way = verb], state, seat) {
    const { room_id } = at(state.avatars, seat);
    if (verb === "rest") return "Nobody can rest with that in the room. Deal with it, or leave.";
    const towardsGate = roomOf(room_id).exits[readCommand([way], [])[1] ?? ""] === BOSS_ROOM;
    return towardsGate
      ? "The gate of Production wants the root key. It was last seen in the Legacy Depths."
      : undefined;
  },
  apply,
  outcome(state) {
    if (state.avatars.every(({ hp }) => hp === 0))
      return { winners: [], text: "The whole team is out. The post-mortem will be blameless, and will blame you." };
    if (!isWon(state)) return null;
    const winners = best(state.players, (player) => at(state.avatars, state.players.indexOf(player)).score);
    return { winners, text: `The Heresy is yours. ${itemOf(PRIZE).use} Top score: ${winners.join(", ")}.` };
  },
  show: (state) => ({
    turn: state.turn,
    players: byPlayer(state, (seat) => playerOf(state, seat)),
    rooms: ROOMS,
    quest: questOf(state),
  }),
  view,
  draw,
};
