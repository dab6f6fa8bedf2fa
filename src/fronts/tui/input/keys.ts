import type { Editor, KeyId } from "@earendil-works/pi-tui";
import { join } from "../commands/run.ts";
import { COMMANDS } from "../commands/table.ts";
import type { Desk } from "../desk.ts";

export interface Console {
  desk: Desk;
  editor: Editor;
  redraw(): void;
  suspend(): void;
}

function nextRoom({ desk }: Console, step: number): void {
  const rooms = [...desk.rooms.values()];
  join(desk, COMMANDS, rooms.at((rooms.indexOf(desk.room) + step) % rooms.length) ?? desk.room);
}

function back({ desk, editor }: Console): boolean {
  const { room } = desk;
  if (editor.isShowingAutocomplete()) return false;
  if (room.tasks.length > 0) room.cancel();
  else if (room.scrollback.below > 0 || room.scrollback.searching) room.scrollback.toEnd();
  else if (room.saved.chat) join(desk, COMMANDS, desk.roomNamed(desk.lastChannel));
  return true;
}

function interrupt({ desk, editor }: Console): void {
  if (editor.isShowingAutocomplete()) editor.handleInput("\u001b");
  if (editor.getText()) editor.setText("");
  else if (desk.room.tasks.some(({ controller }) => !controller.signal.aborted)) desk.room.cancel();
  else desk.closing.abort();
}

/** The keys that are not the editor's. One that gives `false` is passed on to it. */
export const KEYS: Partial<Record<KeyId, (console: Console) => unknown>> = {
  escape: back,
  "ctrl+c": interrupt,
  "ctrl+d": ({ desk, editor }) => editor.getText() === "" && desk.closing.abort(),
  pageUp: ({ desk }) => desk.room.scrollback.scroll(1),
  pageDown: ({ desk }) => desk.room.scrollback.scroll(-1),
  "ctrl+r": ({ desk: { room } }) => room.scrollback.searching && room.scrollback.find(room.scrollback.searching),
  "ctrl+n": (console) => nextRoom(console, 1),
  "ctrl+p": (console) => nextRoom(console, -1),
  "ctrl+l": ({ redraw }) => redraw(),
  "ctrl+z": ({ suspend }) => suspend(),
};
