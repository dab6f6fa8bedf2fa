import { createTwoFilesPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diffText, parseDiff } from "./diff.ts";
import { DIFF } from "./testing/changes.ts";

test("every line of a diff has its place in the new file, and the stored form reads back the same", () => {
  const lines = fc.array(
    fc.constantFrom("a", "b", "", "-- a/x", "++ b/x", "@@ -1 +1 @@", "- ", "\\ x", "diff --git a/x b/x"),
    { size: "medium" },
  );
  fc.assert(
    fc.property(lines, lines, fc.nat(3), (before, after, context) => {
      const text = (rows) => rows.map((row) => `${row}\n`).join("");
      const patch = createTwoFilesPatch("a/f", "b/f", text(before), text(after), "", "", { context });
      const files = parseDiff(patch + DIFF);
      expect(files.map(({ path }) => path)).toEqual(["f", "src/cart.js"]);
      const read = files[0].hunks.flatMap((hunk) => hunk.lines);
      for (const line of read.filter(({ mark }) => mark !== "-")) expect(line.text).toBe(after[line.number - 1]);
      const count = (wanted) => read.filter(({ mark }) => mark === wanted).length;
      expect(count("+") - count("-")).toBe(after.length - before.length);
      expect(parseDiff(diffText(files))).toEqual(files);
    }),
  );
});

test.each([
  ["Windows line ends", DIFF.replaceAll("\n", "\r\n")],
  ["colour", DIFF.replace(/^.+$/gm, "\u001b[1;32m$&\u001b[m")],
  ["a mail around it", `Subject: [PATCH] Sum\n\n- a list\n---\n a | 1 +\n\n${DIFF}-- \n2.39.5\n`],
  ["counts that are too small", DIFF.replace("-10,4 +10,5", "-10,2 +10,2")],
  ["no prefixes", DIFF.replace(/ [ab]\//g, " ")],
  ["dates", DIFF.replace(/^(---|\+\+\+) .*/gm, "$&\t2027-01-02 10:00:00")],
])("a diff with %s reads as a clean one", (_, text) => {
  expect(parseDiff(text)).toEqual(parseDiff(DIFF));
});

test("counts that are too large swallow no other file", () => {
  const plain = DIFF.slice(DIFF.indexOf("\n") + 1);
  expect(parseDiff(plain.replace("-10,4 +10,5", "-10,9 +10,9") + plain)).toEqual(parseDiff(plain + plain));
});

test("quoted names, binary files and deletions are told apart", () => {
  const text = [
    "diff --git a/logo.png b/logo.png\nBinary files a/logo.png and b/logo.png differ",
    'diff --git "a/caf\\303\\251 1.js" "b/caf\\303\\251 1.js"\n--- "a/caf\\303\\251 1.js"\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-a\n-b',
  ].join("\n");
  expect(parseDiff(text)).toMatchObject([
    { path: "logo.png", hunks: [] },
    { path: "café 1.js", deleted: true, hunks: [{ lines: [{ number: 1 }, { number: 2 }] }] },
  ]);
});
