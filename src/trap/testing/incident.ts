import { testRuntime } from "../../testing/nexus.ts";
import { PROGRAM } from "../demo.ts";
import { AT_THE_TERMINAL } from "../gate.ts";

export { PROGRAM };

export const NOTE = { object_type: "note", payload: { text: "lantern" } };

export const refusal = (code) => ({ code: `trap_${code}` });

/** An incident opened as the TUI opens one. `order` speaks as the operator unless told otherwise. */
export async function openIncident(input = {}, options = {}) {
  const nexus = testRuntime({ ...options, overrides: [AT_THE_TERMINAL] });
  const { incident_id } = await nexus.call("trap.open", input);
  const order = (command, as = { actor_id: "nick", operator: true }) => nexus.call("trap.command", { command, ...as });
  async function tryOut(source) {
    const { submission_ref } = await nexus.call("trap.challenge.submit", { source, actor_id: "human_operator" });
    return order(`/trap validate ${submission_ref}`);
  }
  return { nexus, incident_id, order, tryOut };
}

/** The payloads of one kind of object, in order. */
export async function stored(nexus, kind) {
  const { object_refs } = await nexus.call("trap.export", {});
  const objects = await Promise.all(object_refs.map((object_ref) => nexus.call("trap.inspect", { object_ref })));
  return objects
    .flatMap(({ object }) => (object.object_type === `trap_${kind}` ? object.payload : []))
    .sort((a, b) => a.sequence - b.sequence);
}

export const states = async (nexus) => (await stored(nexus, "incident")).map(({ state }) => state);
