import { invalid } from "../../core/errors.ts";
import type { Progress, SeatState } from "../../core/operation.ts";
import type { Place } from "./places.ts";
import type { SavedRoom } from "./saved.ts";
import { type Draw, notice, speech } from "./screen/entries.ts";
import { Scrollback } from "./screen/scrollback.ts";

export interface LiveSeat {
  state: SeatState;
  /** What it has said so far in this turn. */
  text: string;
}

/** A command at work. */
export class Task {
  readonly started = Date.now();
  readonly controller = new AbortController();
  readonly seats = new Map<string, LiveSeat>();
  label: string;
  /** Whether a seat has streamed any text. */
  spoken = false;

  constructor(label: string) {
    this.label = label;
  }
}

/** A room's screen and its work. What must survive a restart is in `saved`. */
export class Room {
  readonly place: Place;
  readonly saved: SavedRoom;
  readonly scrollback = new Scrollback();
  /** Oldest first. */
  readonly tasks: Task[] = [];
  /** Questions and moves, which wait for each other. The first is at work. */
  readonly turns: (() => Promise<void>)[] = [];
  greeted = false;
  unread = false;
  readonly #changed: (room: Room) => void;

  constructor(place: Place, saved: SavedRoom, changed: (room: Room) => void) {
    this.place = place;
    this.saved = saved;
    this.#changed = changed;
  }

  get name(): string {
    return this.place.name;
  }

  /** `fromTop` keeps the first line of a tall entry in view. */
  show(draw: Draw, options?: { fromTop?: boolean; replaces?: string }): void {
    this.scrollback.add(draw, options);
    this.#changed(this);
  }

  note(text: string, colour?: "red" | "yellow"): void {
    this.show(notice(text, colour));
  }

  say(nick: string, text: string, aside?: string): void {
    this.show(speech(nick, text, aside));
  }

  requireCouncil(): void {
    if (!this.place.council) throw invalid(`No Council sits in ${this.name}. Go to one with /join #observatory.`);
  }

  async takeTurn(work: () => Promise<void>): Promise<void> {
    if (this.turns.push(work) > 1) return;
    for (let next = this.turns[0]; next; next = this.turns[0]) {
      await next();
      this.turns.shift();
    }
  }

  /** Stops the latest task, and drops the lines that wait. */
  cancel(): void {
    const dropped = this.turns.splice(1).length;
    if (dropped > 0) this.note("The waiting lines were dropped. Up brings them back.");
    this.tasks.findLast(({ controller }) => !controller.signal.aborted)?.controller.abort();
  }

  /** A seat's words stream in the live pane, and join the scrollback when it has finished. */
  follow(task: Task, event: Progress): void {
    if (event.type === "round") task.label = event.name;
    if (event.type === "progress") task.label = `${event.label} ${event.done}/${event.total}`;
    task.spoken ||= event.type === "text";
    if (event.type === "text") task.seats.set(event.member_id, { state: "thinking", text: event.text });
    if (event.type !== "seat") return;
    const said = task.seats.get(event.member_id)?.text;
    if (said && event.state === "answered") this.show(speech(event.member_id, said, task.label));
    task.seats.set(event.member_id, { state: event.state, text: "" });
  }
}
