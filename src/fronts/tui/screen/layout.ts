import { plural } from "../../../core/text.ts";
import { dollars } from "../../../models/price.ts";
import type { Desk } from "../desk.ts";
import type { Room } from "../room.ts";
import { paintNick } from "./entries.ts";
import { livePane, markOf, spinner } from "./live.ts";
import { fit, label, paint, widthOf } from "./text.ts";

const PANE_FROM_COLUMNS = 90;
const PANE_WIDTH = 24;
/** Quicker work than this shows no activity. */
const QUIET_MS = 150;

const dotted = (parts: unknown[]): string => parts.filter(Boolean).join(" · ");

const padded = (line: string, width: number): string => line + " ".repeat(Math.max(0, width - widthOf(line)));

function header({ name, place, saved }: Room, width: number): string {
  const about = saved.chat ? "private chat · Esc leaves" : place.plain === "ask" && place.mode;
  return paint("inverse", padded(fit(` ${label(dotted(["NEXUS", name, about, saved.topic]))}`, width), width));
}

function sidePane({ roster, room, rooms, nick }: Desk): string[] {
  const live = room.tasks.at(-1)?.seats;
  const seats = roster.members.flatMap(({ member_id, adapter_id }) => {
    const state = live?.get(member_id)?.state;
    return [`${state ? markOf(state) : "+"} ${paintNick(member_id)}`, paint("dim", `  ${state ?? adapter_id}`)];
  });
  const open = [...rooms.values()].map(({ name, tasks, unread }) =>
    name === room.name
      ? paint("bold", `> ${label(name)}`)
      : `${tasks.length > 0 ? spinner() : unread ? paint("yellow", "*") : " "} ${label(name)}`,
  );
  const files = room.saved.evidence.map(({ name }) => `  ${label(name)}`);
  const section = (title: string, lines: string[]) => (lines.length > 0 ? [paint("dim", title), ...lines, ""] : []);
  return [
    ...section("SEATS", [`@ ${label(nick)}`, ...seats]),
    ...section("ROOMS", open),
    ...section("EVIDENCE", files),
  ];
}

/** The rule above the editor, which says what is going on. */
function activity({ tasks, turns, scrollback }: Room, width: number): string {
  const task = tasks.findLast(({ started }) => Date.now() - started > QUIET_MS);
  const seconds = task && Math.floor((Date.now() - task.started) / 1000);
  const news = dotted([
    task && `${spinner()} ${label(task.label)} · ${seconds} s · Esc cancels`,
    turns.length > 1 && `${turns.length - 1} waiting`,
    scrollback.searching && "Ctrl-R finds the next",
    scrollback.below > 0 && paint("yellow", `↓ ${plural(scrollback.below, "more line")} (PgDn)`),
  ]);
  const lead = news && fit(`${paint("dim", "──")} ${news} `, width);
  return lead + paint("dim", "─".repeat(Math.max(0, width - widthOf(lead))));
}

function status({ roster, room, rooms, saved, usage, approvals }: Desk, width: number): string {
  const { calls, input_tokens, output_tokens, cost_usd } = usage;
  const tokens = input_tokens === null || output_tokens === null ? null : input_tokens + output_tokens;
  const { length: documents } = room.saved.evidence;
  const unread = [...rooms.values()].filter(({ unread }) => unread).map(({ name }) => label(name));
  const urgent = dotted([
    approvals > 0 && `${approvals} to decide: /agents`,
    unread.length > 0 && `new in ${unread.join(" ")}`,
  ]);
  const facts = dotted([
    plural(roster.members.length, "seat"),
    room.place.council &&
      `${saved.options.length > 0 ? `choice of ${saved.options.length}` : saved.kind}, ${saved.procedure}`,
    documents > 0 ? plural(documents, "document") : "no evidence",
    tokens === null ? "tokens unknown" : tokens > 0 && plural(tokens, "token"),
    cost_usd === null ? "cost unknown" : cost_usd > 0 ? dollars(cost_usd) : calls > 0 ? "free" : "/help",
  ]);
  return fit(dotted([urgent && paint("yellow", urgent), paint("dim", facts)]), width);
}

/** A row of the screen: its text, and what stands in the side pane. */
export type Row = { text: string; pane?: { column: number; text: string } };

/** The whole screen, around the editor's lines. */
export function layout(desk: Desk, input: string[], columns: number, rows: number): Row[] {
  const { room } = desk;
  const height = Math.max(1, rows - input.length - 3);
  const hasPane = columns >= PANE_FROM_COLUMNS;
  const width = hasPane ? columns - PANE_WIDTH - 1 : columns;
  const task = room.tasks.findLast(({ seats }) => seats.size > 0);
  const live = task ? livePane(task, width, height) : [];
  const past = room.scrollback.view(width, Math.max(1, height - live.length - Number(live.length > 0)));
  const lines = [...past, ...(live.length > 0 ? ["", ...live] : [])];
  const pane = hasPane ? sidePane(desk) : [];
  const body = Array.from({ length: height }, (_, row) => ({
    text: lines[row] ?? "",
    ...(hasPane && {
      pane: { column: width + 2, text: `${paint("dim", "│")} ${fit(pane[row] ?? "", PANE_WIDTH - 2)}` },
    }),
  }));
  const foot = [activity(room, columns), ...input, status(desk, columns)].map((text) => ({ text }));
  return [{ text: header(room, columns) }, ...body, ...foot].slice(-rows);
}
