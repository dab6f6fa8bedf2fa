import { expect, test } from "vitest";
import { readDataSet } from "../testing/public-data.ts";
import { fitEvidence } from "./fit.ts";

test("with room for 7% of all XQuAD articles, the seats see the answer to at least 95% of the questions", () => {
  const articles = readDataSet("xquad-en");
  const documents = articles.map(({ title, text }) => ({ ref: title, name: title, text }));
  const room = 0.07 * documents.reduce((sum, { text }) => sum + text.length, 0);
  const seen = articles.flatMap(({ title, questions }) =>
    questions.map(({ question, answer }) =>
      fitEvidence(documents, question, room).excerpts.some(({ name, text }) => name === title && text.includes(answer)),
    ),
  );
  console.log(`${seen.filter(Boolean).length} of ${seen.length}, with room for ${Math.round(room)} bytes`);
  expect(seen.filter(Boolean).length / seen.length).toBeGreaterThanOrEqual(0.95);
});
