import { visibleWidth } from "@earendil-works/pi-tui";
import fc from "fast-check";
import { expect, test } from "vitest";
import { notice, plain, speech, typed } from "./entries.ts";
import { Scrollback } from "./scrollback.ts";
import { colourOnly, uncoloured } from "./text.ts";

const SEEDED = { seed: 9, numRuns: 150 };
const PIECES = [
  "word ",
  "世界",
  "👩‍👩‍👧",
  "é",
  "\n",
  "\t",
  "# ",
  "- ",
  "> ",
  "**",
  "`",
  "\n```\n",
  "|a|b|\n|-|-|\n",
  "\u001b[2J",
  "\u001b",
  "\u009b",
  "\r",
  "x".repeat(50),
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 40 }).map((pieces) => pieces.join(""));

test("any text fits the width and holds no control character", () => {
  fc.assert(
    fc.property(text, fc.integer({ min: 30, max: 130 }), (said, width) => {
      const lines = [speech("al", said), notice(said), typed("<ann>", said), plain(said)].flatMap((draw) =>
        draw(width),
      );
      for (const line of lines) {
        expect(visibleWidth(line)).toBeLessThanOrEqual(width);
        expect(uncoloured(line)).not.toMatch(/\p{Cc}/u);
      }
      expect(uncoloured(colourOnly(said))).not.toMatch(/\p{Cc}/u);
    }),
    SEEDED,
  );
});

test("Markdown that would stall its parser is shown as plain text, and a huge reply is cut", () => {
  expect(speech("al", "[a](".repeat(20_000))(80)[1]).toContain("[a]([a](");
  expect(speech("al", "x".repeat(4_000_000))(80).at(-1)).toContain("3,900,000 more characters");
});

function filled(sizes) {
  const scrollback = new Scrollback();
  const entries = sizes.map((size, entry) => Array.from({ length: size }, (_, line) => `entry ${entry} line ${line}.`));
  for (const lines of entries) scrollback.add(() => lines);
  return { scrollback, all: entries.flat() };
}

test("the view is the same as a slice of every line", () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 30 }), { maxLength: 60 });
  fc.assert(
    fc.property(sizes, fc.integer({ min: 1, max: 40 }), fc.nat(600), (each, height, below) => {
      const { scrollback, all } = filled(each);
      scrollback.below = below;
      const end = Math.max(Math.min(height, all.length), all.length - below);
      expect(scrollback.view(80, height)).toEqual(all.slice(Math.max(0, end - height), end));
    }),
    SEEDED,
  );
});

test("a search steps back through the hits, a new line does not move the reader, and a tall card shows its top", () => {
  const { scrollback } = filled(Array(100).fill(3));
  const view = () => scrollback.view(80, 5).map(uncoloured);
  view();
  expect([scrollback.find("5 LINE 1"), view()[2]]).toEqual([true, "entry 95 line 1."]);
  scrollback.add(() => ["news"]);
  expect(view()[2]).toBe("entry 95 line 1.");
  expect([scrollback.find("5 line 1"), view()[2]]).toEqual([true, "entry 85 line 1."]);
  expect(scrollback.find("absent")).toBe(false);
  scrollback.toEnd();
  scrollback.add(() => [..."abcdefgh"], { fromTop: true });
  expect([view().join(""), scrollback.below]).toEqual(["abcde", 3]);
});
