// Every feature through every interface that has it, at its usual size and at ten times that.
// FEATURE=pattern and FRONT=pattern time only those whose names match.
import { cpSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { FEATURES } from "../interfaces/features.js";
import { FRONTS } from "../interfaces/fronts.js";
import { startModel } from "../interfaces/model.js";
import { sceneOf } from "../interfaces/scene.js";
import { bareNodeMs, report, tempDir } from "../measure.js";

const ROUNDS = 5;
const PATIENCE_MS = 60_000;
const matching = (table, pattern = "") => Object.entries(table).filter(([name]) => new RegExp(pattern).test(name));
const features = matching(FEATURES, process.env.FEATURE);
const fronts = matching(FRONTS, process.env.FRONT);

async function stuck(name, signal) {
  await sleep(PATIENCE_MS, undefined, { signal });
  throw new Error(`"${name}" did not finish.`);
}

/** The median after one round to warm up, or nothing if the interface lacks the feature. */
async function timeOf(front, scene, [name, feature]) {
  const times = [];
  while (times.length <= ROUNDS) {
    const steps = front.stepsOf(feature(scene));
    if (!steps) return undefined;
    await front.prepare?.(steps);
    const watch = new AbortController();
    const started = performance.now();
    await Promise.race([front.run(steps), stuck(name, watch.signal)]);
    times.push(performance.now() - started);
    watch.abort();
  }
  return times.slice(1).sort((a, b) => a - b)[ROUNDS >> 1];
}

/** Each interface gets a home of its own, so that none meets what another has stored. */
async function column(open, original) {
  const scene = { ...original, home: tempDir() };
  cpSync(original.home, scene.home, { recursive: true });
  const front = await open(scene);
  const times = [];
  for (const feature of features) times.push(await timeOf(front, scene, feature));
  await front.close();
  return times;
}

const seats = await startModel();
const [usual, tenfold] = [await sceneOf(1, seats), await sceneOf(10, seats)];
const columns = [];
for (const [, open] of fronts) columns.push([await column(open, usual), await column(open, tenfold)]);

const short = (ms) => (ms < 10 ? ms.toFixed(1) : Math.round(ms).toLocaleString("en-US"));
const row = (cells) => console.log(`| ${cells.join(" | ")} |`);
row(["feature, usual size", ...fronts.map(([name]) => name)]);
row(Array(columns.length + 1).fill("---"));
for (const [at, [name]] of features.entries())
  row([name, ...columns.map((sizes) => (sizes[0][at] ? sizes.map((times) => short(times[at])).join(" → ") : ""))]);
report("bare Node", await bareNodeMs(), "ms");
