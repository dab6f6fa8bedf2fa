import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { testRuntime } from "../testing/nexus.ts";

const HOW = `Start a real model, and name each seat to try in NEXUS_LIVE_SEATS:
  ollama serve & ollama pull smollm2:360m
  llama-server -m MODEL.gguf --port 8080 &
  NEXUS_LIVE_SEATS="ollama:smollm2:360m openai_local:m@http://127.0.0.1:8080" npm run test:live`;

const seats = process.env.NEXUS_LIVE_SEATS?.split(/\s+/).filter(Boolean) ?? [];
const documents = [{ name: "report.md", text: readFileSync("examples/incident-report.md", "utf8") }];

test("a live seat is named", () => {
  expect(seats, HOW).not.toEqual([]);
});

// A small model may well be wrong, so these check the procedure and not the answer.
describe.each(seats)("%s", (seat) => {
  test.each([
    ["an open question", { question: "What caused the outage?" }],
    ["a choice", { question: "Who was on call?", options: ["Marco Bellini", "Priya Nair"] }],
    ["a claim", { question: "Some customers paid twice.", kind: "proposition" }],
    ["the six phases", { question: "The renewal job needs monitoring.", kind: "proposition", procedure: "hats" }],
  ])("sits through %s", async (_, input) => {
    const nexus = testRuntime();
    const { ballots, usage, receipt_ref } = await nexus.call("council.ask", { ...input, documents, seats: [seat] });
    console.log(ballots.map(({ choice, rationale }) => `${choice}: ${rationale}`).join("\n"));
    expect(ballots.length).toBeGreaterThanOrEqual(2);
    expect(usage.output_tokens).toBeGreaterThan(0);
    expect((await nexus.call("receipt.verify", { receipt_ref })).status).toBe("verified");
  });
});
