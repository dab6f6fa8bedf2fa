import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

test("each promise on the security page names a test, and each such test exists", () => {
  const [promises] = /^## Promises$.*?^## /ms.exec(readFileSync("docs/security.md", "utf8"));
  const rows = promises.match(/^\| (?!promise |---).*/gm);
  expect(rows.length).toBeGreaterThan(50);
  for (const row of rows) {
    const names = row.split("|").at(-2).replaceAll(/[` ]/g, "").split(",");
    expect(
      names.filter((name) => !existsSync(`src/${name}.test.ts`)),
      row,
    ).toEqual([]);
  }
});
