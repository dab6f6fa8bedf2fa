import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { does, inTurn } from "../../agent/testing/crew.ts";
import { startModel, startServer } from "../../testing/model-server.ts";
import { runCli, tempDir } from "../../testing/nexus.ts";
import { lacks } from "../../testing/programs.ts";
import { serveCli, twoToOne } from "./testing/bridge.ts";

const MARKUP = `<script>document.title = "taken"</script><img src="x" onerror="document.title = 'taken'">`;
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

describe.skipIf(lacks("chromium", "--version"))("the console, in Chromium", () => {
  let browser;
  beforeAll(async () => {
    const { chromium } = await import("playwright-core");
    const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    browser = await chromium.launch({ executablePath, args: QUIET });
  });
  afterAll(() => browser?.close());

  /** A new browser profile. A script error, a breach of the policy or planted markup fails the test. */
  async function visit(url, options = {}) {
    const page = await browser.newPage(options);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return {
      page,
      click: (name, role = "button") => page.getByRole(role, { name }).first().click(),
      fill: (label, value) => page.getByLabel(label).fill(value),
      sees: (text) => page.getByText(text).first().waitFor(),
      planted: () => page.locator("main script, main img").count(),
    };
  }

  test("an agent is made, handed a job and approved, and its item passes", async () => {
    const [{ link }, workspace] = [await serveCli(), tempDir()];
    const model = await startModel(inTurn(does("write", { path: "a.html", content: MARKUP })));
    const { page, click, fill, sees, planted } = await visit(link);
    await click("Agents", "link");
    await sees("No agents yet");
    await click("New agent", "link");
    await fill("Name", "ada");
    await fill("Seat", "nonsense");
    await fill("Workspace", workspace);
    await click("Create and start");
    await sees("is not a seat");
    await fill("Seat", model.seats("worker")[0]);
    await click("Create and start");

    await fill("Title", "Write the page");
    await click("Add an item");
    await fill("Item 1", "Write a.html");
    await page.getByLabel("Passes when").selectOption("file_exists");
    await fill("The path", "a.html");
    await click("Hand over");
    await click("Approvals", "link");
    await sees(`+${MARKUP}`);
    expect(await planted()).toBe(0);
    await click("Approve");
    await sees("Nothing waits for you");

    await page.goBack();
    await page.getByRole("listitem").filter({ hasText: "Write a.html" }).getByText("passed", { exact: true }).waitFor();
    await page.getByRole("region", { name: "Trace" }).getByText("item passed").first().waitFor();
    expect(readFileSync(join(workspace, "a.html"), "utf8")).toBe(MARKUP);
    await click("Play back cycle 1", "link");
    await sees("What the model said");
    expect(await planted()).toBe(0);
  });

  test("a Council is asked by keyboard on a phone, and markup in a reply stays text", async () => {
    const model = await startModel((call) => ({ ...twoToOne(call), rationale: MARKUP }));
    const home = tempDir({ "config.toml": `[councils.trio]\nseats = ${JSON.stringify(model.seats("a", "b", "c"))}` });
    const { page, click, fill, sees, planted } = await visit((await serveCli({ home })).link, {
      viewport: { width: 360, height: 740 },
    });
    await sees("No Council has sat yet");
    await page.getByRole("combobox", { name: "Council" }).selectOption("trio");
    await fill("Your question", "What is 2 + 2?");
    await page.keyboard.press("Control+Enter");
    await sees("2 of 3");
    const rows = await page.getByRole("row").allInnerTexts();
    expect(rows.slice(1).map((row) => row.replace(/\s+/g, " ").trim())).toEqual([
      "a ✓ 4 ✓ 4",
      "b ✓ 4 ✓ 4",
      "c ✗ 5 ✗ 5",
    ]);
    await sees(MARKUP);
    expect([await planted(), await page.title()]).toEqual([0, "Councils · NEXUS"]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    await click("Verify");
    await sees("Verified");
    const [download] = await Promise.all([page.waitForEvent("download"), click("Download", "link")]);
    expect((await runCli(["verify", await download.path()])).code).toBe(0);
  });

  test("a chat outlasts a reload, and a server that has gone is named", async () => {
    const { link, child } = await serveCli();
    const { page, fill, sees } = await visit(link);
    await page.goto(`${new URL(link).origin}/#/chat`);
    await fill("Message", "what is 6 * 7");
    await page.keyboard.press("Enter");
    await sees("42");
    await page.reload();
    await sees("42");
    child.kill("SIGKILL");
    await fill("Message", "and now?");
    await page.keyboard.press("Enter");
    await sees("The server does not answer");
    expect(await page.getByLabel("Message").inputValue()).toBe("and now?");
  });

  test("without the link it is locked, and a page on another port gets neither the cookie nor a way in", async () => {
    const { link, origin, send } = await serveCli();
    const { page, sees } = await visit(origin);
    await sees("The console is locked");
    await page.goto(link);
    await sees("No Council has sat yet");

    const cookies = [];
    await page.goto(await startServer((request, response) => response.end(`${cookies.push(request.headers.cookie)}`)));
    expect(new Set(cookies)).toEqual(new Set([undefined]));
    const [{ path }] = await page.context().cookies();
    const post = (url) =>
      fetch(url, { method: "POST", mode: "no-cors", credentials: "include", body: '{"message":"hi"}' }).catch(() => {});
    await page.evaluate(post, `${origin}${path}api/chat`);
    expect((await send("GET /api/sessions")).body.sessions).toEqual([]);
  });
});
