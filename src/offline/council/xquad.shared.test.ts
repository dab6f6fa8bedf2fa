import { expect, test } from "vitest";
import { testRuntime } from "../../testing/nexus.ts";
import { readDataSet } from "../../testing/public-data.ts";

// The rules were developed on the even articles. The floors keep the figures in docs/offline.md from slipping.
test.each([
  ["even", 0, { right: 0.77, unanimousRight: 0.94, abstained: 0.95 }],
  ["odd", 1, { right: 0.74, unanimousRight: 0.91, abstained: 0.94 }],
])("the offline Council on XQuAD's %s articles", async (half, parity, floors) => {
  const nexus = testRuntime({ inMemory: true });
  const articles = readDataSet("xquad-en").filter((_, index) => index % 2 === parity);
  const ask = async (question, { text }) =>
    (await nexus.call("council.ask", { question, documents: [{ name: "article.txt", text }] })).result;
  const rows = [];
  for (const [index, article] of articles.entries()) {
    for (const { question, answer: span } of article.questions) {
      const { answer, agreement } = await ask(question, article);
      const elsewhere = await ask(question, articles[(index + 1) % articles.length]);
      rows.push({
        right: answer?.includes(span),
        unanimous: agreement.for === 3,
        abstained: elsewhere.answer === null,
      });
    }
  }
  const share = (some, field) => some.filter((row) => row[field]).length / some.length;
  const figures = {
    right: share(rows, "right"),
    unanimous: share(rows, "unanimous"),
    unanimousRight: share(
      rows.filter(({ unanimous }) => unanimous),
      "right",
    ),
    abstained: share(rows, "abstained"),
  };
  console.log(half, rows.length, figures);
  for (const [name, floor] of Object.entries(floors)) expect(figures[name], name).toBeGreaterThanOrEqual(floor);
});
