import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { DIFF, finding, OVERRUN, reviewer } from "../../review/testing/changes.ts";
import { startModel } from "../../testing/model-server.ts";
import { testRuntime } from "../../testing/nexus.ts";
import { reviewMarkdown } from "./markdown.ts";
import { recordPage } from "./record-page.ts";
import { reviewSarif } from "./sarif.ts";

const MARKUP = `</title></td><script>alert(1)</script><img src=x onerror="y"> ![a](https://example.com/a) @team \`{0}`;
const PATH = "src/a b#`<i>.js";

async function hostileReview() {
  const lone = finding(12, MARKUP, "critical", PATH);
  const common = { ...OVERRUN, file: PATH };
  const model = await startModel(
    reviewer({ ann: [lone, common], bob: [common] }, (seat, claim) =>
      seat === "ann" || claim.includes("loop") ? "medium" : "reject",
    ),
  );
  const nexus = testRuntime();
  const diff = DIFF.replaceAll("src/cart.js", PATH).replace("db.query", MARKUP);
  await nexus.call("review.run", { diff, subject: MARKUP, seats: model.seats("ann", "bob", "cyd") });
  return nexus.call("history.show", {});
}

const tagsIn = (page) => new Set(page.match(/(?<=<)[a-z]+/g));

test("a page shows each seat's vote in each round, and model text stays text", async () => {
  const model = await startModel(({ model, turn }) =>
    model === "dee"
      ? (response) => response.writeHead(401).end()
      : { rationale: MARKUP, quotes: [MARKUP], choice: model === "cyd" && turn === 0 ? "B" : "A" },
  );
  const nexus = testRuntime();
  const documents = [{ name: MARKUP, text: MARKUP }];
  await nexus.call("council.ask", {
    question: MARKUP,
    options: ["tea", MARKUP],
    documents,
    seats: model.seats("ann", "bob", "cyd", "dee"),
  });
  const page = recordPage(await nexus.call("history.show", {}));
  const rows = page.match(/<th scope="row">.*?<\/tr>/g).map((row) => row.match(/(?<=<td class=")\w+/g));
  expect(rows).toEqual([
    ["for", "for"],
    ["for", "for"],
    ["against", "for"],
    ["none", "none"],
  ]);
  for (const each of [page, recordPage(await hostileReview())]) {
    for (const tag of ["script", "img", "i", "a", "link"]) expect(tagsIn(each)).not.toContain(tag);
    expect(each).toContain("&#60;script&#62;");
    expect(each).toContain("default-src 'none'");
  }
});

test("in Markdown, model text makes no tag, picture, link or mention", async () => {
  const markdown = reviewMarkdown(await hostileReview());
  const outsideCode = markdown.replace(/(?<!\\)(`+) ?.*? ?(?<!`)\1(?!`)/g, "");
  expect(markdown).toContain("`` src/a b#`<i>.js:11 ``");
  expect(outsideCode).toContain("alert(1)");
  expect(outsideCode).not.toMatch(/(?<!\\)[<[]|:\/\/|@\w/);
});

test("SARIF is valid against its schema, and a lone finding is only a note", async () => {
  const sarif = reviewSarif(await hostileReview());
  const fromPackage = createRequire(createRequire(import.meta.url).resolve("@microsoft/jest-sarif"));
  const Ajv = fromPackage("ajv");
  const validate = new Ajv({ schemaId: "auto", format: "full" })
    .addMetaSchema(fromPackage("ajv/lib/refs/json-schema-draft-04.json"))
    .compile(fromPackage("./schemas/sarif-2.1.0-rtm.5.json"));
  expect(validate(sarif) || validate.errors).toBe(true);
  expect(validate({ ...sarif, runs: [{}] })).toBe(false);
  expect(
    sarif.runs[0].results.map(({ level, locations: [{ physicalLocation }] }) => [level, physicalLocation]),
  ).toEqual([
    ["warning", { artifactLocation: { uri: "src/a%20b%23%60%3Ci%3E.js" }, region: { startLine: 11 } }],
    ["note", { artifactLocation: { uri: "src/a%20b%23%60%3Ci%3E.js" }, region: { startLine: 12 } }],
  ]);
});
