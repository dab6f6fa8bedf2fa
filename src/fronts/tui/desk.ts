import { InvalidArgumentError } from "commander";
import { invalid, toNexusError } from "../../core/errors.ts";
import { addUsage, NO_USAGE, type Usage } from "../../models/usage.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { loginName } from "../cli/commands/wall.ts";
import { placeNamed } from "./places.ts";
import { Room, Task } from "./room.ts";
import { type Roster, resolveSeating, type Seating } from "./roster.ts";
import { newRoom, openSaved, type Saved } from "./saved.ts";

/** What a command works with. `call` runs an operation under Esc, and shows its progress. */
export interface Scene {
  desk: Desk;
  room: Room;
  signal: AbortSignal;
  call: Runtime["call"];
}

/** All that the screen shows and the commands change. It knows nothing of the terminal. */
export class Desk {
  readonly runtime: Runtime;
  readonly saved: Saved;
  readonly rooms = new Map<string, Room>();
  readonly closing = new AbortController();
  roster: Roster = { sitters: [], members: [] };
  usage = NO_USAGE;
  /** Escalations that wait for the operator. */
  approvals = 0;
  room: Room;
  /** Where Esc leads from a private chat. */
  lastChannel = "#observatory";
  onChange = (): void => {};
  readonly #save: () => Promise<void>;
  readonly #login = loginName();
  readonly #working = new Set<Promise<void>>();

  constructor(runtime: Runtime, stateFile: string) {
    this.runtime = runtime;
    ({ saved: this.saved, save: this.#save } = openSaved(stateFile));
    this.room = this.roomNamed(this.saved.room);
  }

  get nick(): string {
    return this.saved.nick ?? this.#login;
  }

  roomNamed(name: string, mode?: string): Room {
    const known = this.rooms.get(name);
    if (known) return known;
    const saved = (Object.hasOwn(this.saved.rooms, name) && this.saved.rooms[name]) || { ...newRoom(), mode };
    this.saved.rooms[name] = saved;
    const room = new Room(placeNamed(name, saved.mode), saved, (changed) => {
      changed.unread = changed !== this.room;
      this.onChange();
    });
    this.rooms.set(name, room);
    return room;
  }

  enter(room: Room): void {
    if (this.room.name.startsWith("#")) this.lastChannel = this.room.name;
    this.room = room;
    this.saved.room = room.name;
    room.unread = false;
    this.onChange();
  }

  /** Nothing changes unless every seat is valid. With no seats, the default council sits. */
  async seat(seating: Seating): Promise<void> {
    this.roster = await resolveSeating(this.runtime, seating);
    this.saved.roster = seating.length > 0 ? this.roster.sitters.map(({ seat, nick }) => ({ seat, nick })) : [];
  }

  spend(usage: Usage): void {
    this.usage = addUsage(this.usage, usage);
  }

  /** Does a command's work as a task of the room. A failure is shown there, and never thrown. */
  perform(room: Room, label: string, work: (scene: Scene) => unknown): Promise<void> {
    const done = this.#perform(room, new Task(label), work).finally(() => this.#working.delete(done));
    this.#working.add(done);
    return done;
  }

  /** Cancels every task, and waits until each has stored what it has. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all(this.#working);
    await this.#save();
  }

  async #perform(room: Room, task: Task, work: (scene: Scene) => unknown): Promise<void> {
    const signal = AbortSignal.any([task.controller.signal, this.closing.signal]);
    const call: Runtime["call"] = (name, input) =>
      this.runtime.call(name, input, {
        signal,
        onProgress: (event) => {
          room.follow(task, event);
          this.onChange();
        },
      });
    const fail = (error: unknown): void => {
      // The command line's readers of arguments serve here too.
      const usage = error instanceof InvalidArgumentError && invalid(`${error.message}.`);
      const { code, message } = toNexusError(usage || error);
      room.note(message, code === "cancelled" ? "yellow" : "red");
    };
    room.tasks.push(task);
    this.onChange();
    await (async () => work({ desk: this, room, signal, call }))().catch(fail);
    room.tasks.splice(room.tasks.indexOf(task), 1);
    this.onChange();
    // The next line does not wait for the disk.
    this.#save().catch(fail);
  }
}
