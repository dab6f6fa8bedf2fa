import { setImmediate as tick } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget } from "../models/budget.ts";
import { cheapestFirst, worstCost } from "../models/estimate.ts";
import { PROTOCOLS } from "./testing/protocols.ts";
import { ask, MESSAGES, onPrompts, rig, startScript } from "./testing/rig.ts";

const scripted = async (answer) => rig(await startScript(onPrompts(answer)));

test("a listed model is priced from the table, with cache reads and writes at their own rates", async () => {
  const { seat } = await scripted(() => PROTOCOLS.anthropic.reply("Hi."));
  const { usage } = await ask(seat("anthropic", {}, "claude-sonnet-4-5"));
  expect(usage.cost_usd).toBeCloseTo((10 * 3 + 40 * 0.3 + 50 * 3.75 + 10 * 15) / 1e6, 12);
});

test("an unlisted model's cost is unknown: it sorts last, and no budget takes it", async () => {
  const { seat } = await scripted(() => PROTOCOLS.openai.reply("Hi."));
  const priced = (input) => seat("openai", { price: { input, output: 1 } }, `at-${input}`);
  const seats = await Promise.all([seat("openai", {}, "unheard-of"), priced(9), seat("ollama"), priced(1)]);
  expect((await ask(seats[0])).usage.cost_usd).toBeNull();
  expect(cheapestFirst(seats).map(({ member }) => member.model_id)).toEqual(["m", "at-1", "at-9", "unheard-of"]);
  expect(() => new Budget(1).wrap(seats[0])).toThrow(/price of unheard-of is not known/);
});

test("a budget caps the output, counts a cut stream at its most, and a refused request at nothing", async () => {
  const answers = [[401], PROTOCOLS.openai.cut("Half")];
  const { seat, prompts } = await scripted(() => answers.shift());
  const plain = await seat("openai", { price: { input: 1, output: 10 } });
  const budget = new Budget(0.2);
  await expect(ask(budget.wrap(plain))).rejects.toMatchObject({ reason: "auth_rejected" });
  expect([budget.spentUsd, prompts()[0].body.max_output_tokens]).toEqual([0, 16_384]);
  await expect(ask(budget.wrap(plain))).rejects.toMatchObject({ reason: "cut_stream" });
  expect(budget.spentUsd).toBe(worstCost(plain, { messages: MESSAGES }));
  await expect(ask(budget.wrap(plain))).rejects.toMatchObject({ code: "budget_exceeded" });
  expect(prompts()).toHaveLength(2);
});

test("however calls overlap, a budget is never passed, and refuses only what no longer fits", async () => {
  const Call = fc.record({ most: fc.integer({ min: 1, max: 40 }), share: fc.nat(4), ticks: fc.nat(3) });
  await fc.assert(
    fc.asyncProperty(fc.nat(100), fc.array(Call, { maxLength: 20 }), async (limit, calls) => {
      const budget = new Budget(limit);
      let billed = 0;
      const run = ({ most, share, ticks }) => {
        async function reply() {
          billed += (most * share) / 4;
          for (let left = ticks; left > 0; left -= 1) await tick();
          return { text: "", usage: { cost_usd: (most * share) / 4 } };
        }
        return ask(budget.wrap({ member: {}, price: { cost: () => most, outputCap: 1 }, reply })).catch((error) => {
          expect(error.code).toBe("budget_exceeded");
          expect(budget.spentUsd + most).toBeGreaterThan(limit);
        });
      };
      await Promise.all(calls.map(run));
      expect(billed).toBeLessThanOrEqual(limit);
      expect(budget.spentUsd).toBe(billed);
    }),
  );
});
