import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { tempDir, testRuntime } from "../../../testing/nexus.ts";
import { AT_THE_TERMINAL } from "../../../trap/gate.ts";
import { Desk } from "../desk.ts";
import { submit } from "../input/submit.ts";
import { welcome } from "../welcome.ts";

/** The UI without a terminal. `enter` takes lines, and gives what the room shows for the last, on one line. */
export async function openDesk({ home = tempDir(), seats = [] } = {}) {
  const desk = new Desk(testRuntime({ home, overrides: [AT_THE_TERMINAL] }), join(home, "tui-state.json"));
  onTestFinished(() => desk.close());
  const isBusy = () => [...desk.rooms.values()].some(({ tasks, turns }) => tasks.length + turns.length > 0);
  const settled = () => expect.poll(isBusy, { interval: 2, timeout: 30_000 }).toBe(false);
  await welcome(desk, { seats, nick: "ann" });
  await settled();
  async function enter(...lines) {
    for (const line of lines) {
      for (const { scrollback } of desk.rooms.values()) scrollback.clear();
      await submit(desk, line, () => {});
      await settled();
    }
    return desk.room.scrollback.text().replace(/[\s┃]+/g, " ");
  }
  return { desk, enter, home };
}
