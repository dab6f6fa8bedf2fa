import type { Play } from "../engine/game.ts";
import { at, nameOf, sum } from "../engine/helpers.ts";
import { BAIL, HOTEL, JAIL, SQUARES, type Square } from "./board.ts";
import { DECKS, type Deck, PARDON } from "./cards.ts";
import { BANK, deedsOf, isMortgaged, levelOf, rentOf, type State, solventSeats, transfer } from "./estate.ts";

const SALARY = 200;

const throwDice = ({ rng }: Play): number[] => [rng.int(1, 6), rng.int(1, 6)];

function owe(state: State, from: number, to: number, amount: number): void {
  if (amount !== 0) state.debts.push(amount > 0 ? { from, to, amount } : { from: to, to: from, amount: -amount });
}

function goToJail(state: State, play: Play): void {
  Object.assign(at(state.accounts, state.mover), { position: JAIL, jail: 0 });
  state.next = "end_turn";
  play.say("jail", `${nameOf(state, state.mover)} goes to Jail.`);
}

function drawCard(state: State, deck: Deck, play: Play): void {
  const { mover } = state;
  const account = at(state.accounts, mover);
  const place = state.decks[deck].shift() as number;
  const card = at(DECKS[deck], place);
  play.say("card", `“${card.text}”`);
  if (place === PARDON) account.pardons.push(deck);
  else state.decks[deck].push(place);

  if (card.effect === "cash") owe(state, BANK, mover, card.value);
  if (card.effect === "cash_from_each")
    for (const other of solventSeats(state)) if (other !== mover) owe(state, other, mover, card.value);
  if (card.effect === "repairs") {
    const levels = deedsOf(state, mover).map((deed) => levelOf(state, deed));
    owe(state, mover, BANK, sum(levels.map((level) => (level === HOTEL ? card.hotel : level * card.house))));
  }
  if (card.effect === "jail") goToJail(state, play);
  if (card.effect === "back") travel(state, -3, play);
  if (card.effect === "advance") travel(state, (card.value - account.position + 40) % 40, play);
  if (card.effect === "station" || card.effect === "utility") {
    const ahead = [...SQUARES.slice(account.position), ...SQUARES];
    const steps = ahead.findIndex(({ kind }) => kind === card.effect);
    travel(state, steps, play, (square) =>
      square.kind === "station" ? 2 * rentOf(state, square, 0) : 10 * sum(throwDice(play)),
    );
  }
}

export function travel(state: State, steps: number, play: Play, specialRent?: (square: Square) => number): void {
  const { mover } = state;
  const account = at(state.accounts, mover);
  const passesGo = account.position + steps >= 40;
  if (passesGo) transfer(state, BANK, mover, SALARY);
  account.position = (account.position + steps) % 40;
  const square = at(SQUARES, account.position);
  const salary = passesGo ? `collects $${SALARY} and ` : "";
  play.say(
    "land",
    `${nameOf(state, mover)} ${salary}lands on ${square.name}${square.kind === "jail" ? ", just visiting" : ""}.`,
  );

  const owner = state.owners[square.square_id];
  if (square.kind === "tax") owe(state, mover, BANK, square.price);
  else if (square.kind === "go_to_jail") goToJail(state, play);
  else if (square.kind === "chance" || square.kind === "chest") drawCard(state, square.kind, play);
  else if (square.group && owner === undefined) state.offer = square.square_id;
  else if (owner !== undefined && owner !== mover && !isMortgaged(state, square))
    owe(state, mover, owner, specialRent?.(square) ?? rentOf(state, square, sum(state.last_roll ?? [])));
}

export function roll(state: State, play: Play): void {
  const account = at(state.accounts, state.mover);
  const dice = throwDice(play);
  const double = dice[0] === dice[1];
  const say = (then: string): void =>
    play.say("roll", `${nameOf(state, state.mover)} rolls ${dice.join(" and ")}${then}.`);
  state.last_roll = dice;
  state.next = "end_turn";
  if (account.jail === null) {
    state.doubles += double ? 1 : 0;
    say(double ? ([", a double", ", a second double", ", a third double"][state.doubles - 1] ?? "") : "");
    if (double) state.next = "roll";
    if (state.doubles === 3) goToJail(state, play);
    else travel(state, sum(dice), play);
  } else if (double) {
    account.jail = null;
    say(", and walks free");
    travel(state, sum(dice), play);
  } else if (account.jail < 2) {
    account.jail += 1;
    say(", and stays in Jail");
  } else {
    say(", and must now pay bail");
    owe(state, state.mover, BANK, BAIL);
    state.next = "leave_jail";
  }
}
