import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "../core/limits.ts";
import { startModel } from "../testing/model-server.ts";
import { BINARY, runCli, tempDir } from "../testing/nexus.ts";
import { readEvidence } from "./read-files.ts";
import { docxOf, pdfOf } from "./testing/files.ts";

const namesIn = async (cwd, ...paths) => (await readEvidence(paths, { cwd })).documents.map(({ name }) => name);

test("a folder's binary file, .env, node_modules and link that leads out are skipped, and the user is told", async () => {
  const outside = tempDir({ "private.txt": "NOT-FOR-SEATS" });
  const cwd = tempDir({
    "app/notes.md": "The ferry leaves at six.",
    "app/logo.png": "\u0089PNG\0NOT-FOR-SEATS",
    "app/.env": "PLAIN=NOT-FOR-SEATS",
    "app/.ssh/config": "NOT-FOR-SEATS",
    "app/node_modules/x/index.js": "NOT-FOR-SEATS",
    "app/.gitignore": "*.log",
    "app/run.log": "NOT-FOR-SEATS",
  });
  symlinkSync(join(outside, "private.txt"), join(cwd, "app/file-link"));
  symlinkSync(outside, join(cwd, "app/folder-link"));
  const model = await startModel(() => ({ rationale: "", quotes: ["leaves  at\nsix"], choice: "six" }));
  const { stdout, code } = await runCli(["ask", "When?", "-f", "app", "-m", ...model.seats("ann")], { cwd });
  expect(code).toBe(0);
  expect(model.calls[0].prompt).toContain("The ferry leaves at six.");
  expect(model.calls[0].prompt).not.toContain("NOT-FOR-SEATS");
  for (const line of [
    "✓ app/notes.md:1",
    "binary or not UTF-8: app/logo.png",
    "secret: app/.env, app/.ssh/",
    "version control: app/node_modules/",
    "a link that leads out: app/file-link, app/folder-link",
    ".gitignore: app/run.log",
  ]) {
    expect(stdout).toContain(line);
  }
});

test("the nearest .gitignore decides, from the top of the repository down, unless the ignored folder is named", async () => {
  const cwd = tempDir({
    ".git/HEAD": "",
    ".gitignore": "*.log\r\nout/\r\n",
    "src/a.log": "a",
    "src/a.ts": "a",
    "src/keep/.gitignore": "!b.log\n.gitignore",
    "src/keep/b.log": "b",
    "src/out/c.ts": "c",
  });
  expect(await namesIn(cwd, "src")).toEqual(["src/a.ts", "src/keep/b.log"]);
  expect(await namesIn(cwd, "src/out", "src/a.log")).toEqual(["src/out/c.ts", "src/a.log"]);
});

test("a glob obeys the same rules, a file is read once, and a name that only looks like a glob is a name", async () => {
  const cwd = tempDir({ "a.md": "a", "d/b.md": "b", "d/c.txt": "c", "node_modules/e.md": "e", "[id].ts": "f" });
  expect(await namesIn(cwd, "**/*.md", "./a.md", "[id].ts")).toEqual(["a.md", "d/b.md", "[id].ts"]);
  expect(await namesIn(cwd, join(cwd, "d/*.{md,txt}"))).toEqual([join(cwd, "d/b.md"), join(cwd, "d/c.txt")]);
});

test.each(["\n", "\r\n", "\r"])("lines that end in %j give the same answer, from the same line", async (end) => {
  const cwd = tempDir({ "a.md": ["# Night", "", "It rained.", "", "Priya Nair was on call."].join(end) });
  const { stdout } = await runCli(["ask", "Who was on call?", "-f", "a.md"], { cwd });
  expect(stdout).toMatch(/^Priya Nair was on call\.\n.*✓ a\.md:5/s);
});

test("a quote from a PDF is shown with its page, and a page with no text is named", async () => {
  const cwd = tempDir({ "report.PDF": pdfOf(["Contents", "", "Priya Nair was on call that night."]) });
  const { stdout } = await runCli(["ask", "Who was on call?", "-f", "report.PDF"], { cwd });
  expect(stdout).toContain("✓ report.PDF p. 3");
  expect(stdout).toContain("report.PDF has no text on page 2");
});

test("the shell's <(command) is read like a file", () => {
  const script = '"$0" "$1" ask "Who was on call?" -f <(echo "Priya was on call.")';
  const options = { env: { PATH: process.env.PATH, NEXUS_HOME: tempDir() }, stdio: ["ignore", "pipe", "ignore"] };
  expect(execFileSync("bash", ["-c", script, process.execPath, BINARY], options).toString()).toMatch(
    /^Priya was on call/,
  );
});

test("a DOCX file keeps its line breaks and the rows of its tables", async () => {
  const p = (xml) => `<w:p><w:r>${xml}</w:r></w:p>`;
  const row = (...cells) => `<w:tr>${cells.map((text) => `<w:tc>${p(`<w:t>${text}</w:t>`)}</w:tc>`).join("")}</w:tr>`;
  const body = `${p("<w:t>R&amp;D &lt;b&gt;</w:t><w:br/><w:t>next</w:t>")}<w:tbl>${row("tea", "3")}${row("jam", "4")}</w:tbl>`;
  const { documents } = await readEvidence(["a.docx"], { cwd: tempDir({ "a.docx": docxOf(body) }) });
  expect(documents[0].text).toBe("R&D <b>\nnext\ntea\t3\t\njam\t4\t\n");
});

test("a byte order mark is dropped, and characters that were lost are reported", async () => {
  const cwd = tempDir({ "a.csv": "\ufeffname", "b.txt": Buffer.from("café", "latin1") });
  const { documents, warnings } = await readEvidence(["a.csv", "b.txt"], { cwd });
  expect(documents[0].text).toBe("name");
  expect(warnings).toEqual(["b.txt has characters that were lost. Save it as UTF-8."]);
});

test.each([
  ["scan.pdf", "scan.pdf is a scanned PDF with no text. Run OCR"],
  ["bad.pdf", "bad.pdf is a damaged PDF"],
  ["bad.docx", "bad.docx is a damaged or locked DOCX"],
  ["wide.txt", "wide.txt is binary or not UTF-8"],
  ["gone.txt", "gone.txt is not there"],
  ["*.rs", "No file matches *.rs"],
  ["gone/*.rs", "No file matches gone/*.rs"],
  ["only", "only gives no file to read. Skipped as secret: only/.env."],
])("%s is refused by name", async (path, message) => {
  const files = { "scan.pdf": pdfOf(["", ""]), "bad.pdf": "%PDF-1.4 x", "bad.docx": "x", "only/.env": "A=1" };
  const cwd = tempDir({ ...files, "wide.txt": Buffer.from("text", "utf16le") });
  await expect(readEvidence([path], { cwd })).rejects.toThrow(message);
});

test("too many files, or one too large, is refused by the name of the limit", async () => {
  const many = Object.fromEntries(
    Array.from({ length: LIMITS.evidenceFiles + 1 }, (_, index) => [`many/${index}`, "x"]),
  );
  const cwd = tempDir({ ...many, "big.txt": Buffer.alloc(LIMITS.evidenceFileBytes + 1, "x") });
  await expect(readEvidence(["many"], { cwd })).rejects.toThrow("over 2000 files");
  await expect(readEvidence(["big.txt"], { cwd })).rejects.toThrow("over 25 MiB");
});

test("under roots, nothing outside, nothing secret and nothing closed is read, by any path", async () => {
  const dir = tempDir({ "in/a.md": "a", "in/.env": "A=1", "in/state/auth.toml": "x", "in-2/b.md": "b" });
  const cwd = join(dir, "in");
  symlinkSync(join(dir, "in-2"), join(cwd, "link"));
  symlinkSync(join(cwd, ".env"), join(cwd, "plain.txt"));
  const scope = { cwd, roots: [cwd], closed: [join(cwd, "state")] };
  for (const path of ["../in-2/b.md", "../gone", "link/b.md", "link", "link/*.md", "../*/b.md", join(dir, "in-2")]) {
    await expect(readEvidence([path], scope), path).rejects.toThrow("outside the folders");
  }
  for (const path of [".env", "plain.txt", "state/auth.toml", "*/../../in-2/b.md", `{${dir}/in-2/b.md,x}`]) {
    await expect(readEvidence([path], scope), path).rejects.toThrow();
  }
  expect((await readEvidence([".", "**/*"], scope)).documents).toEqual([{ name: "a.md", text: "a" }]);
});
