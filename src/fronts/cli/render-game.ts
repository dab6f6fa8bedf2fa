import { harmless, plural } from "../../core/text.ts";
import type { Screen } from "../../games/engine/views.ts";
import type { OutputOf } from "../../runtime/runtime.ts";
import { type Style, table, wrap } from "./style.ts";

const COLOURS: [RegExp, Parameters<Style["paint"]>[0]][] = [
  [/\bred(?: (?:\d|Skip|Rev|\+2)|$| (?=·))|(?:10|[2-9JQKA])[♥♦]/gm, "red"],
  [/\byellow(?: (?:\d|Skip|Rev|\+2)|$| (?=·))/gm, "yellow"],
  [/\bgreen(?: (?:\d|Skip|Rev|\+2)|$| (?=·))/gm, "green"],
  [/\bblue(?: (?:\d|Skip|Rev|\+2)|$| (?=·))/gm, "blueBright"],
  // Monopoly's colours, as the board lists them.
  [/\b(?:brown|orange|gold)(?= {2})/g, "yellow"],
  [/\b(?:sky|navy)(?= {2})/g, "blueBright"],
  [/\bpink(?= {2})/g, "magenta"],
  [/\bscarlet(?= [$#])/g, "red"],
  [/\bjade(?= {2})/g, "green"],
  [/Wild(?:\+4)?|Joker/g, "magenta"],
  [/[▶█]+/g, "cyan"],
  [/[╭╮╰╯─│░]+/g, "dim"],
];

const coloured = (text: string, { paint }: Style): string =>
  COLOURS.reduce((sofar, [pattern, colour]) => sofar.replace(pattern, (found) => paint(colour, found)), text);

const folded = (text: string, { width }: Style): string => wrap(text, width, "").join("\n");

export const renderEvents = ({ events }: Screen, style: Style): string =>
  coloured(events.flatMap(({ text }) => wrap(text, style.width, "  ")).join("\n"), style);

export function renderBoard({ board, outcome, moves_hint }: Screen, style: Style): string {
  // Only prose is folded: a folded drawing would be harder to read than one that overflows.
  const rows = board.split("\n").map((row) => (/ {2}|[│╭╰]/.test(row) ? harmless(row) : folded(row, style)));
  const footer = outcome
    ? style.paint("bold", folded(outcome.text, style))
    : style.paint("dim", folded(moves_hint, style));
  return `\n${coloured(rows.join("\n"), style)}\n\n${footer}`.trimEnd();
}

export function renderRules({ title, rules, actions, options }: OutputOf<"game.rules">, style: Style): string {
  const settings = Object.entries(options).map(([name, { value, summary }]) => [`--set ${name}=${value}`, summary]);
  return [style.paint("bold", title), folded(rules, style), table([...Object.entries(actions), ...settings])].join(
    "\n\n",
  );
}

export function renderGames({ games }: OutputOf<"game.list">): string {
  const seats = (min: number, max: number): string => (min === max ? `${min}` : `${min}-${max}`);
  const rows = games.map((game) => [game.game_id, seats(game.min_players, game.max_players), game.summary]);
  return `${table([["GAME", "SEATS", ""], ...rows])}\n\nStart one with: nexus play GAME`;
}

export function renderMatches({ standings, matches, stopped, usage }: OutputOf<"game.match">): string {
  const rows = standings.map((row) =>
    [row.player_id, row.wins, row.moves, row.illegal_replies, row.defaulted_moves].map(String),
  );
  const unwon = matches.filter(({ outcome }) => outcome?.winners.length === 0).length;
  const unfinished = matches.filter(({ outcome }) => !outcome).length;
  const totals = [
    `${matches.length} played`,
    unwon > 0 && `${unwon} with no winner`,
    unfinished > 0 && `${unfinished} unfinished${stopped ? "" : " (raise --max-moves)"}`,
    plural(usage.calls, "call"),
    Boolean(usage.cost_usd) && `$${usage.cost_usd?.toFixed(4)}`,
  ];
  const header = ["PLAYER", "WINS", "MOVES", "ILLEGAL REPLIES", "DEFAULTED MOVES"];
  const ending = stopped ? `\nStopped early. ${harmless(stopped)}` : "";
  return `${table([header, ...rows])}\n\n${totals.filter(Boolean).join(" · ")}${ending}`;
}
