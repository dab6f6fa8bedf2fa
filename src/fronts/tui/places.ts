/** What a room is for. */
export interface Place {
  name: string;
  mode: string;
  /** The command that plain text goes to. */
  plain: string;
  /** Whether a Council may sit here. */
  council: boolean;
  game?: string;
  /** The command that runs when the room is first joined. */
  greeting?: string;
}

const hall = (name: string, mode: string): Place => ({ name, mode, plain: "ask", council: true });

const table = (name: string, game: string, mode = `game_${game}`): Place => ({
  ...hall(name, mode),
  game,
  plain: "game",
  greeting: "game",
});

const office = (name: string, plain: string, greeting: string, mode = "analytical"): Place => ({
  name,
  mode,
  plain,
  greeting,
  council: false,
});

/** The usual rooms. Any other mode gets a room of its own name when it is joined. */
export const PLACES: Place[] = [
  hall("#observatory", "analytical"),
  hall("#archive", "historical"),
  hall("#pure-history", "pure_history"),
  hall("#agora", "cultural"),
  hall("#commons", "meme_casual"),
  hall("#differential-clinic", "clinical_differential"),
  hall("#house-fun", "house_fun"),
  hall("#cbt-workshop", "cbt_learning"),
  hall("#roman-forum", "roman_orator"),
  hall("#house-of-wisdom", "house_of_wisdom"),
  hall("#deep-thought", "ultimate_questions"),
  hall("#play", "citizen_play"),
  hall("#bureaucracy", "civic_bureaucracy"),
  hall("#upside-down", "citizenship_parole"),
  office("#wall", "wall post", "wall", "meme_casual"),
  office("#agents", "", "agents"),
  office("#stenographer", "", "steno summary"),
  office("#trap-control", "trap say", "trap"),
  office("#trap-base", "trap say", "trap"),
  table("#un-sim", "un"),
  table("#mud", "mud"),
  table("#uno", "uno"),
  table("#monopoly", "monopoly"),
  table("#500", "500"),
  table("#blackjack", "blackjack"),
  table("#dork", "dork"),
  table("#chess", "psyche_chess", "meme_casual"),
  table("#long-shift", "long_shift", "meme_casual"),
];

/** A room with no `#` is a private chat with the seat of that nick. */
export const placeNamed = (name: string, mode = "analytical"): Place =>
  PLACES.find((place) => place.name === name) ??
  (name.startsWith("#") ? hall(name, mode) : { name, mode, plain: "say", council: false });
