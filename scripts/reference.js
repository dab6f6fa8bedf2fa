// Writes docs/operations.md from the operation table. With --check, fails if the page is out of date instead.
import { readFileSync, writeFileSync } from "node:fs";
import * as z from "zod/mini";
import { openRuntime } from "../dist/index.cjs";

const PAGE = new URL("../docs/operations.md", import.meta.url);

function field(name, schema, required) {
  const fallback = JSON.stringify(schema.default);
  const written =
    fallback !== undefined && fallback.length <= 24 ? `${name}=${fallback}` : required ? name : `${name}?`;
  return `\`${written}\`${schema.enum?.length <= 5 ? ` (${schema.enum.join(", ")})` : ""}`;
}

function row({ name, summary, input, writes }) {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: "input", unrepresentable: "any" });
  const fields = Object.entries(properties).map(([key, schema]) => field(key, schema, required.includes(key)));
  return `| \`${name}\`${writes ? " ✎" : ""} | ${summary} | ${fields.join(", ")} |`;
}

const operations = await openRuntime({ inMemory: true }).operations();
const familyOf = ({ name }) => name.split(".")[0];
const sections = [...new Set(operations.map(familyOf))].map((family) => {
  const rows = operations.filter((operation) => familyOf(operation) === family).map(row);
  return `## ${family}\n\n| operation | what it does | fields |\n| --- | --- | --- |\n${rows.join("\n")}\n`;
});
const page = `# Operations

Generated from the operation table by \`npm run docs\`. Call one with \`nexus call NAME JSON\`, over [JSON lines](protocol.md) or from the
[library](library.md). \`name?\` is optional, \`name=x\` has a default, and ✎ marks an operation that changes the world.

${sections.join("\n")}`;

if (!process.argv.includes("--check")) writeFileSync(PAGE, page);
else if (readFileSync(PAGE, "utf8") !== page) {
  console.error("docs/operations.md is out of date. Run: npm run docs");
  process.exitCode = 1;
}
