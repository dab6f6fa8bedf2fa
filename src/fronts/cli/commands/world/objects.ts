import { writeFile } from "node:fs/promises";
import { canonical } from "../../../../core/canonical.ts";
import { errorCode, invalid } from "../../../../core/errors.ts";
import { plural } from "../../../../core/text.ts";
import type { Define } from "../../cli.ts";
import { toNumber } from "../../options.ts";
import { table } from "../../style.ts";
import { dateOf, fullRef, fullRefs, listing, noteScrub, readJsonObject, short, show, subcommand } from "./shared.ts";

export const objects: Define = (command, cli) => {
  subcommand(command, "add <text...>", "store a note, and print its ref")
    .option("--type <name>", "its type", "note")
    .action(async (words: string[], { type }: { type: string }) => {
      const input = { object_type: type, payload: { text: words.join(" ") } };
      noteScrub((await show(cli, "world.create", input, ({ object }) => object.object_id)).secret_scrub.changed);
    });

  subcommand(command, "list", "list the newest objects")
    .option("--type <name>", "only this type")
    .option("--limit <count>", "how many (default: 20)", toNumber)
    .action(async ({ type, limit }: { type?: string; limit?: number }) => {
      await show(cli, "world.list", { object_type: type, limit }, ({ objects }) => {
        const rows = objects.map((object) => [
          short(object.ref),
          dateOf(object.stored_at_utc),
          object.object_type,
          object.summary,
        ]);
        return listing(["ref", "stored (UTC)", "type", "summary"], rows, "No objects.");
      });
    });

  subcommand(command, "show <ref>", "print an object").action(async (ref: string) => {
    const response = await cli.runtime.call("world.inspect", { object_ref: await fullRef(cli, ref) });
    cli.printJson(cli.speaksJson ? response : response.object);
  });

  command
    .command("export [refs...]")
    .description("bundle some objects, or a small world, for another world")
    .option("--out <file>", "write the bundle to this new file, not to stdout")
    .action(async (refs: string[], { out }: { out?: string }) => {
      const object_refs = refs.length > 0 ? await fullRefs(cli, refs) : undefined;
      const { bundle } = await cli.runtime.call("world.export", { object_refs });
      if (!out) return cli.printJson(bundle);
      await writeFile(out, `${canonical(bundle)}\n`, { flag: "wx", mode: 0o600 }).catch((error) => {
        const cause = errorCode(error) === "EEXIST" ? "exists already" : `cannot be written (${errorCode(error)})`;
        throw invalid(`${out} ${cause}. Name another file.`);
      });
      cli.print(`Wrote ${plural(bundle.object_count, "object")} to ${out}.`);
    });

  subcommand(command, "import <file>", "take in a bundle (- for stdin); new objects go to quarantine").action(
    async (file: string) => {
      const read = await readJsonObject(file);
      // A saved response of world.export holds the bundle under this key.
      await show(cli, "world.import", { bundle: read.bundle ?? read }, (outcome) => {
        const { quarantined_objects: fresh, already_local_refs: local } = outcome;
        const rows = fresh.map(({ source_ref, wrapper_ref }) => [short(source_ref), short(wrapper_ref)]);
        const counts = `${fresh.length} in quarantine, ${local.length} already here. Receipt: ${outcome.import_receipt_ref}`;
        return rows.length === 0 ? counts : `${table([["object", "kept inside"], ...rows])}\n${counts}`;
      });
    },
  );
};
