import { referenceTo } from "../../../../world/presence/addresses.ts";
import type { Define } from "../../cli.ts";
import { table } from "../../style.ts";
import { fullRef, readJsonObject, short, show, subcommand } from "./shared.ts";

const eventRef = ({ presence_event }: { presence_event: { object_id: string } }): string => presence_event.object_id;

export const presence: Define = (command, cli) => {
  async function after(event: string) {
    const { presence } = await cli.runtime.call("world.presence", { event_ref: await fullRef(cli, event) });
    const link = { object_ref: presence.subject_object_ref, previous_presence_ref: presence.event_ref };
    return { link, reference: presence.current.lattice_reference };
  }

  subcommand(command, "regions", "list the regions, with their neighbours").action(async () => {
    await show(cli, "world.geometry", {}, ({ regions }) =>
      table([
        ["region", "neighbours"],
        ...regions.map(({ region_id, neighbors }) => [region_id, neighbors.join(", ")]),
      ]),
    );
  });

  subcommand(command, "modes", "list the modes that can frame a question").action(async () => {
    await show(cli, "world.modes", {}, ({ modes }) =>
      table([
        ["mode", "region", "description"],
        ...modes.map((mode) => [mode.mode_id, mode.region_id, mode.description]),
      ]),
    );
  });

  subcommand(command, "place <ref> <region>", "put an object in a region, and print the event's ref")
    .option("--address <cells>", "its address", "L[0,0,0]")
    .action(async (ref: string, region_id: string, { address }: { address: string }) => {
      const input = { object_ref: await fullRef(cli, ref), region_id, lattice_reference: referenceTo(address) };
      await show(cli, "world.place", input, eventRef);
    });

  subcommand(command, "move <event> <region>", "move on from an event to a neighbouring region")
    .option("--address <cells>", "a new address")
    .action(async (event: string, region_id: string, { address }: { address?: string }) => {
      const { link, reference } = await after(event);
      const lattice_reference = { ...reference, address: address ?? reference.address };
      await show(cli, "world.move", { ...link, region_id, lattice_reference }, eventRef);
    });

  subcommand(command, "migrate <event> <manifest>", "change the address by a manifest in a JSON file").action(
    async (event: string, file: string) => {
      const { link } = await after(event);
      await show(cli, "world.migrate", { ...link, migration_manifest: await readJsonObject(file) }, eventRef);
    },
  );

  subcommand(command, "presence <event>", "show the way that led to an event").action(async (event: string) => {
    await show(cli, "world.presence", { event_ref: await fullRef(cli, event) }, ({ presence }) => {
      const rows = presence.lineage.map(({ object_id, payload }) => [
        short(object_id),
        payload.transition,
        payload.region_id,
        payload.lattice_reference.address,
      ]);
      return `${presence.subject_object_ref}\n${table([["event", "step", "region", "address"], ...rows])}`;
    });
  });
};
