import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { testRuntime } from "../../testing/nexus.ts";

const FILES = {
  "incident.md": readFileSync("examples/incident-report.md", "utf8"),
  "lease.txt": `Tenancy agreement

The tenant, Dr. Ana Ruiz, rents the flat at 12 Mill Lane from
Northgate Homes Ltd. The rent is £1,150 a month and is due on the
first day of each month. A deposit of £1,725 is held by the
Deposit Protection Service.

Pets

No dogs are allowed. The tenant may keep one cat with the written
consent of the landlord.

Either party can end the tenancy by giving two months' notice.
`.replaceAll("\n", "\r\n"),
  "notes.txt":
    "Venue: Riverside Hall\nCaterer: Olive Tree\nBudget: $4,000\nGuests arrive at 18:30\nSam brings the projector",
  "guide.md": `# Widget

## Install

Run this command:

\`\`\`sh
npm install widget
\`\`\`

## Plans

| Plan | Price | Seats |
| --- | --- | --- |
| Starter | $9 | 3 |
| Team | $49 | 25 |

The supported databases are:

- Postgres
- SQLite

## FAQ

Can I get a refund? Write to billing within 30 days.

## Myths

Widget is written in Java.
`,
  "client.ts": `const MAX_RETRIES = 5;
const baseUrl = "https://api.example.org";

/**
 * Turns a reply into an order.
 */
export function parseOrder(reply) {
  return JSON.parse(reply);
}`,
  "staff.csv": "name,team,phone\nAda Okafor,Platform,555 0101\nBo Lind,Sales,555 0102\n",
};

async function ask(question, file = undefined, fields = {}) {
  const documents = file ? [{ name: file, text: FILES[file] ?? file }] : [];
  const { result } = await testRuntime({ inMemory: true }).call("council.ask", { question, documents, ...fields });
  expect(result.citations.filter(({ verified }) => !verified)).toEqual([]);
  return result;
}

const cases = (table) => Object.entries(table).flatMap(([file, rows]) => rows.map((row) => [...row, file]));

test.each(
  cases({
    "incident.md": [
      ["What caused the outage?", "expired TLS"],
      ["Why did the outage happen?", "expired TLS"],
      ["What was the root cause?", "expired TLS"],
      ["How long was the outage?", "47 minutes"],
      ["how long did the outage last", "47 minutes"],
      ["When did the outage start?", "09:12"],
      ["When was the outage?", "14 March"],
      ["How many orders failed?", "3,100"],
      ["Who was on call?", "Priya"],
      ["When was Priya paged?", "09:15"],
      ["Did the rollback help?", "did not help"],
      ["Why was the renewal job failing?", "service account"],
      ["Was the database affected?", "not affected"],
      ["What will Marco do?", "managed identity"],
      ["What are the follow-up actions?", "expires. - Marco"],
      ["Who installed the new certificate?", "by hand"],
      ["Who is the CEO?", null],
      ["How much did the outage cost?", null],
      ["What is Priya's salary?", null],
      ["How many customers complained?", null],
      ["Which cloud provider hosts the checkout service?", null],
      ["What is the capital of France?", null],
      ["Should we switch to Kubernetes?", null],
    ],
    "lease.txt": [
      ["How much is the rent?", "The rent is £1,150 a month and is due on the first day of each month."],
      ["Who holds the deposit?", "Deposit Protection Service"],
      ["Can I have a dog?", "No dogs"],
      ["Who is the tenant?", "Dr. Ana Ruiz"],
      ["How much notice must I give?", "two months"],
      ["Is smoking allowed?", null],
    ],
    "notes.txt": [
      ["What is the budget?", /^Budget: \$4,000$/],
      ["When do guests arrive?", /^Guests arrive at 18:30$/],
      ["Who is bringing the projector?", /^Sam/],
      ["Where is the venue?", "Riverside"],
    ],
    "guide.md": [
      ["How do I install it?", "npm install widget"],
      ["How much does the Team plan cost?", "$49"],
      ["How many seats does Starter have?", "| 3 |"],
      ["Which databases are supported?", "Postgres - SQLite"],
      ["Can I get a refund?", "within 30 days"],
    ],
    "client.ts": [
      ["What is the maximum number of retries?", "= 5"],
      ["What does parseOrder do?", "Turns a reply"],
      ["What is the base URL?", "api.example.org"],
    ],
    "staff.csv": [
      ["What is Bo's phone number?", "555 0102"],
      ["Which team is Ada on?", "Platform"],
    ],
  }),
)("%s", async (question, expected, file) => {
  const { answer } = await ask(question, file);
  if (expected === null) expect(answer).toBeNull();
  else expect(String(answer)).toMatch(expected);
});

test.each([
  ["The outage was caused by an expired TLS certificate", "incident.md", "accepted"],
  ["the checkout service was down for 47 minutes.", "incident.md", "accepted"],
  ["The database wasn't affected", "incident.md", "accepted"],
  ["The database was affected", "incident.md", "rejected"],
  ["The outage was not caused by an expired TLS certificate on the payment gateway proxy", "incident.md", "rejected"],
  ["The rent is £900 a month", "The rent is £1,150 a month.", "rejected"],
  ["The rent is £1", "The rent is £1,150 a month.", "undecided"],
  ["No payment was taken", "incident.md", "undecided"],
  ["Payment was taken twice", "incident.md", "undecided"],
  ["The certificate was caused by the outage", "incident.md", "undecided"],
  ["Widget is written in Java", "guide.md", "undecided"],
  ["The disk was full", "Sam said that the disk was full.", "undecided"],
  ["The disk was full", "The disk was full. That turned out to be false.", "undecided"],
  ["The disk was full", "The disk was full.\n\nThe disk was not full.", "undecided"],
  ["We ship on Friday", "We ship on Friday if the tests pass.", "undecided"],
  ["Some tests passed", "Some tests did not pass.", "undecided"],
  ["The shop is open", "The shop is not open on Sunday.", "undecided"],
  ["Server 2 is down", "Server 1 is down.", "undecided"],
  ["17 * 3 = 51", undefined, "accepted"],
  ["2 + 2 is 5", undefined, "rejected"],
  ["1 / 3 = 0.33", undefined, "undecided"],
  ["2^64 = 18446744073709551617", undefined, "rejected"],
])("the claim %j against %j is %s", async (claim, file, ruling) => {
  expect((await ask(claim, file, { kind: "proposition" })).ruling).toBe(ruling);
});

test.each([
  ["What caused the outage?", ["a bad deploy", "an expired certificate"], "incident.md", "an expired certificate"],
  ["How many orders failed?", ["100", "3100"], "incident.md", "3100"],
  ["How many orders failed?", ["100", "3"], "incident.md", null],
  ["What did not cause the outage?", ["a bad deploy", "an expired certificate"], "incident.md", null],
  ["Which database do we use?", ["Postgres", "MySQL"], "We use a hosted database instead of MySQL.", null],
  ["Which language do we use?", ["C++", "Go"], "The language that we use is C.", null],
  ["Who paged Priya?", ["Priya", "Marco"], "incident.md", null],
  ["What is 6 * 7?", ["41", "42"], undefined, "42"],
])("%s among %j", async (question, options, file, answer) => {
  expect((await ask(question, file, { options })).answer).toBe(answer);
});

describe("with no evidence", () => {
  test.each([
    ["What is (12 + 8) / 5 - 1?", "3"],
    ["How many days between 1 February 2024 and 2024-03-01?", "29 days"],
    ["Convert 5 miles to km", "8.04672 km"],
    ["What is 2 + 2 in Roman numerals?", null],
    ["What day is it?", null],
  ])("%s", async (question, answer) => expect((await ask(question)).answer).toBe(answer));
});

test("whatever the layout, an answer is the evidence's own words", async () => {
  const piece = fc.constantFrom(
    "Cats purr",
    "dogs bark.",
    "\n",
    "\n\n",
    "- ",
    "1. ",
    "# ",
    "| ",
    "```",
    ":",
    "? ",
    " ",
    "\r\n",
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 25 }), async (pieces) => {
      const text = `${pieces.join("")}.`;
      const { answer } = await ask("Do cats purr?", text);
      expect(text.replace(/\s+/g, " ")).toContain(answer ?? "");
    }),
    { numRuns: 60 },
  );
});
