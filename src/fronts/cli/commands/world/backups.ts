import { grouped, plural } from "../../../../core/text.ts";
import type { OutputOf } from "../../../../runtime/runtime.ts";
import type { Define } from "../../cli.ts";
import { table } from "../../style.ts";
import { fullRef, show, subcommand } from "./shared.ts";

const MAX_SHOWN = 20;

function renderStatus({ continuity: world }: OutputOf<"world.continuity.status">): string {
  const copies = world.replicas.map(({ replica_id, state, object_count }) => [
    replica_id,
    object_count === null ? state : `${state}, ${plural(object_count, "object")}`,
  ]);
  const rows = [
    ["state", world.read_only ? `${world.status}, read-only` : world.status],
    ["objects", grouped(world.recognized_object_count)],
    ["head", world.recognized_head_ref ?? "none that a quorum holds"],
    ...(world.degraded_ref_count > 0 ? [["damaged", plural(world.degraded_ref_count, "object")]] : []),
    ...(copies.length > 1 ? [["quorum", `${world.write_quorum} of ${world.replica_count}`], ...copies] : []),
  ];
  return table(rows) + (world.status === "degraded" ? "\nTo mend it, run: nexus world scrub --repair" : "");
}

function renderScrub({ scrub }: OutputOf<"world.continuity.scrub">): string {
  const faults = { head: "the copy is missing, broken or out of step", manifest: "its chain of manifests is damaged" };
  const defects = scrub.defects
    .slice(0, MAX_SHOWN)
    .map(({ replica_id, kind, ref }) => `  ${replica_id}: ${kind === "object" ? `${ref} is damaged` : faults[kind]}`);
  const counts = `${plural(scrub.object_count, "object")}, ${plural(scrub.defect_count, "defect")}`;
  const advice: Record<string, string> = {
    degraded: "To mend them, run: nexus world scrub --repair",
    unrecoverable: `No copy has these whole: ${scrub.unrecoverable_refs?.slice(0, MAX_SHOWN).join(", ")}\nTo take them from a backup, run: nexus world scrub --repair --ark FOLDER`,
  };
  const repaired = scrub.repair_receipt_ref && `${scrub.repair_count} repaired. Receipt: ${scrub.repair_receipt_ref}`;
  return [`${scrub.status}: ${counts}`, ...defects, repaired, advice[scrub.status]].filter(Boolean).join("\n");
}

const renderArk = (
  heading: string,
  ark: { ark_ref: string; recognized_head_ref: string; object_count: number },
): string =>
  `${heading}\n${table([
    ["objects", grouped(ark.object_count)],
    ["ark", ark.ark_ref],
    ["head", ark.recognized_head_ref],
  ])}`;

export const backups: Define = (command, cli) => {
  subcommand(command, "status", "show the state of the world and its copies; exits 1 if degraded").action(async () => {
    const { continuity } = await show(cli, "world.continuity.status", {}, renderStatus);
    if (continuity.status === "degraded") process.exitCode = 1;
  });

  subcommand(command, "scrub", "check every object in every copy; exits 1 if damage remains")
    .option("--repair", "mend what a whole copy exists of")
    .option("--ark <folder>", "also take whole objects from this Ark")
    .action(async ({ repair, ark }: { repair?: boolean; ark?: string }) => {
      const { scrub } = await show(cli, "world.continuity.scrub", { repair, ark_root: ark }, renderScrub);
      if (scrub.repair_count < scrub.defect_count) process.exitCode = 1;
    });

  subcommand(command, "digest <ref>", "store a receipt of an object's SHA-512").action(async (ref: string) => {
    await show(
      cli,
      "world.continuity.migration.receipt",
      { object_ref: await fullRef(cli, ref) },
      ({ migration_receipt }) =>
        table([
          ["sha512", migration_receipt.payload.target_digest.value],
          ["receipt", migration_receipt.object_id],
        ]),
    );
  });

  const ark = command.command("ark").description("make, check and restore backups of the whole world");
  subcommand(ark, "create <folder>", "back the world up to a new folder").action(async (destination: string) => {
    await show(cli, "world.ark.create", { destination }, (made) => renderArk(`Made and verified ${made.path}`, made));
  });
  subcommand(ark, "verify <folder>", "check every file, digest and link").action(async (ark_root: string) => {
    await show(cli, "world.ark.verify", { ark_root }, (found) => renderArk("The Ark is whole.", found));
  });
  subcommand(ark, "inspect <folder>", "show what a restore would give").action(async (ark_root: string) => {
    await show(cli, "world.recovery.inspect", { ark_root }, (found) =>
      renderArk("The Ark can be restored to a new folder.", found),
    );
  });
  subcommand(ark, "restore <folder> <target>", "make a new world folder from an Ark").action(
    async (ark_root: string, target_root: string) => {
      await show(
        cli,
        "world.recovery.restore",
        { ark_root, target_root },
        ({ object_count, target }) =>
          `Restored ${plural(object_count, "object")}. Open them with: nexus --world ${target} world status`,
      );
    },
  );
};
