import { closeSync, writeFileSync } from "node:fs";
import type * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import type { Context } from "../../core/operation.ts";
import { saveCalibration } from "../../council/calibration.ts";
import { readSeatConfig } from "../../seats/config.ts";
import { resolveRoster } from "../../seats/roster.ts";
import { worldService } from "../../world/world.ts";
import { openForWriting } from "../tables/write.ts";
import { type EvalInput, type Evaluation, evaluate } from "./evaluate.ts";
import { pageOf } from "./page.ts";

function save(context: Context, council: string, { file, models, levels }: Evaluation): string {
  const seated = resolveRoster({ ...context, warn() {} }, { seats: [], council }).map(({ model_id }) => model_id);
  if (seated.toSorted().join() !== models.toSorted().join())
    throw invalid(
      `The council "${council}" has other seats than those measured. Measure it with --council alone, or save under a new name.`,
    );
  return saveCalibration(context.use(worldService), {
    council,
    data: file,
    models,
    levels: levels.map(({ agreement, accuracy }) => ({
      for: agreement.for,
      blind: agreement.blind,
      right: accuracy.count,
      rows: accuracy.of,
    })),
    saved_at_utc: new Date().toISOString(),
  });
}

export async function runEval(context: Context, input: z.output<typeof EvalInput>) {
  if (input.html && !/\.html?$/i.test(input.html))
    throw invalid(`${input.html} is not named as a page. End it with .html.`);
  const council = input.council ?? (input.seats.length === 0 ? input.save : undefined);
  const report = await evaluate(context, { ...input, council });
  if (input.html) {
    const descriptor = openForWriting(input.html);
    writeFileSync(descriptor, pageOf(report));
    closeSync(descriptor);
  }
  const isNew = input.save !== undefined && !Object.hasOwn(readSeatConfig(context).councils, input.save);
  if (isNew && !council)
    await context.call("seats.save", { name: input.save, seats: input.seats, make_default: false });
  const saved = input.save ? { council: input.save, ref: save(context, input.save, report) } : null;
  return { ...report, saved };
}
