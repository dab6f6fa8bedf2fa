import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { closes, does, inTurn } from "../../../agent/testing/crew.ts";
import { startModel } from "../../../testing/model-server.ts";
import { fakeKey, filesHolding, tempDir } from "../../../testing/nexus.ts";
import { completion } from "../input/completion.ts";
import { PLACES } from "../places.ts";
import { openDesk } from "../testing/desk.ts";
import { namesOf } from "./command.ts";
import { COMMANDS } from "./table.ts";

const PROGRAM = /```yaml\n(.*?)```/s.exec(readFileSync("docs/trap.md", "utf8"))[1];
const voting = () =>
  startModel(({ schema }) => (schema ? { rationale: "So.", quotes: [], choice: "ACCEPT" } : "Noted."));

test("every command has its own name, its help, and an answer other than a crash when given nothing or nonsense", async () => {
  const { enter } = await openDesk();
  const names = COMMANDS.flatMap(namesOf);
  expect(new Set(names).size).toBe(names.length);
  for (const { name, summary } of COMMANDS.slice(1)) {
    expect(await enter(`/help ${name}`)).toContain(summary);
    // These would leave, look for servers, or write a file here.
    if (["quit", "setup", "save", "export", "trap open"].includes(name)) continue;
    for (const rest of ["", " __proto__ ?!"])
      expect(await enter("/join observatory", `/${name}${rest}`)).not.toContain("Unexpected");
  }
});

test("every room can be joined, by name, mode or region, and has a real mode and game", async () => {
  const { desk, enter } = await openDesk();
  const { modes } = await desk.runtime.call("world.modes", {});
  const { games } = await desk.runtime.call("game.list", {});
  expect(modes.map(({ mode_id }) => mode_id)).toEqual(expect.arrayContaining(PLACES.map(({ mode }) => mode)));
  expect(PLACES.map(({ game }) => game)).toEqual(expect.arrayContaining(games.map(({ game_id }) => game_id)));
  for (const [name, room] of Object.entries({
    AGORA: "#agora",
    pure_history: "#pure-history",
    assembly: "#un-sim",
    anarchy: "#anarchy",
  })) {
    await enter(`/join ${name}`);
    expect(desk.room.name).toBe(room);
  }
  for (const room of ["wall", "stenographer", "trap-control", "trap-base"])
    expect(await enter(`/join ${room}`, "/ask why")).toContain("No Council sits in");
});

test("a room's mode and evidence reach its Council only, and a private file only its chat", async () => {
  const model = await voting();
  const files = tempDir({ "my notes.md": `Open fact. ${fakeKey()}`, "private.md": "Private fact." });
  const { enter, home } = await openDesk({ seats: model.seats("al", "bo", "cy") });
  expect(await enter("/join archive", `/upload ${files}/my notes.md`)).toContain("Secrets were redacted");
  await enter(`/dcc send bo ${files}/private.md`);
  expect(await enter("/judge It is so")).toContain("ACCEPT 3 of 3, blind");
  expect(model.calls.at(-1).prompt).toMatch(/order of events[\s\S]*Open fact/);
  expect(model.calls.at(-1).prompt).not.toContain("Private fact");
  await enter("/kind proposition", "/follow And still?");
  expect(model.calls.at(-1).prompt).toContain("Earlier question: It is so");
  await enter("/join agora", "It is so");
  expect(model.calls.at(-1).prompt).not.toContain("Open fact");
  expect(await enter("/msg bo first words", "second words")).toContain("<bo> Noted.");
  expect(model.calls.at(-1).prompt).toMatch(/first words[\s\S]*second words/);
  expect(model.calls.at(-1).prompt).toContain("Private fact");
  await enter("/unref all", "third words");
  expect(model.calls.at(-1).prompt).not.toContain("Private fact");
  expect(await enter("/history still")).toContain("And still?");
  expect(await enter(`/export ${files}/r.json`, `/verify ${files}/r.json`)).toContain("✓ Verified");
  expect(await enter("/steno list 2")).toContain("Noted.");
  expect(filesHolding(home, fakeKey())).toEqual([]);
});

test("a seat that takes over a nick gets nothing of the earlier private chat", async () => {
  const [first, second] = [await voting(), await voting()];
  const files = tempDir({ "private.md": "Private fact." });
  const { enter } = await openDesk({ seats: first.seats("al") });
  await enter(
    `/dcc send al ${files}/private.md`,
    "/msg al Private words",
    `/seats ${second.seats("al")}`,
    "/msg al Hi",
  );
  expect([first.calls.length, second.calls.length]).toEqual([1, 1]);
  expect(second.calls[0].prompt).not.toContain("Private");
});

test("seats come and go, and a bad one changes nothing", async () => {
  const { enter } = await openDesk();
  expect(await enter("/addmock Alpha", "/addmock Beta skeptical", "/seat mock:exploratory")).toContain(
    "Seated: Alpha, Beta, mock:exploratory.",
  );
  expect(await enter("/seat nonsense:x")).toContain("is not a seat");
  expect(await enter("/addmock alpha")).toContain("share a nick");
  expect(await enter("/procedure hats", "/judge It is so", "/ballots")).toMatch(
    /<Alpha> WHITE.*<Beta> BLUE.*<Beta> ballot: /,
  );
  expect(await enter("/keep trio", "/kick beta")).toContain("Fewer than three");
  expect(await enter("/seats trio")).toContain("mock:balanced, mock:skeptical, mock:exploratory");
});

test("aliases and variables expand once, and two terminals keep each other's changes", async () => {
  const first = await openDesk();
  const second = await openDesk({ home: first.home });
  await first.enter("/set %who the world", "/alias hi /me greets %who and $2- from $chan in $region as $me, 100%sure");
  await second.enter("/join agora", "/topic Art");
  await second.desk.close();
  await first.enter("/join archive", "/topic Dates");
  await first.desk.close();
  const { desk, enter } = await openDesk({ home: first.home });
  expect(await enter("/hi one two three")).toContain(
    "* ann greets the world and two three from #archive in archive as ann, 100%sure",
  );
  expect([desk.saved.rooms["#agora"].topic, desk.saved.rooms["#archive"].topic]).toEqual(["Art", "Dates"]);
  expect(await enter("/alias quit /who")).toContain("built in");
  expect(await enter("/alias again /hi", "/again")).toContain("There is no command /hi");
  expect(await enter("/set %bye /quit", "/join wall", "%bye")).toContain("<ann> /quit");
});

test("a state file from a later version is refused and left alone", async () => {
  const home = tempDir({ "tui-state.json": '{"version":2}' });
  await expect(openDesk({ home })).rejects.toThrow("from a later NEXUS");
  expect(readFileSync(join(home, "tui-state.json"), "utf8")).toBe('{"version":2}');
});

test("plain text in #wall is posted, and a post can be hidden by the ref shown", async () => {
  const { enter } = await openDesk();
  const [ref] = (await enter("/join wall", "Hello there")).match(/\b[0-9a-f]{10}\b/);
  expect(await enter(`/wall tombstone ${ref} rude`)).toContain("<ann> [hidden: rude]");
  expect(await enter("/wall since 3x")).toContain("*** Give a time such as");
});

test("a game is drawn, played by plain text, undone, and resumed after a restart", async () => {
  const { desk, enter, home } = await openDesk();
  const hand = (shown) => /Your hand:.*/.exec(shown)[0];
  const dealt = hand(await enter("/uno new 1"));
  expect(await enter("fly")).toContain("***");
  const drawn = hand(await enter("draw"));
  expect(drawn).not.toBe(dealt);
  await desk.close();
  const again = await openDesk({ home });
  expect(hand(await again.enter("board"))).toBe(drawn);
  expect(hand(await again.enter("undo"))).toBe(dealt);
});

test("every game deals in its room, and draws a board with the moves to make", async () => {
  const { desk, enter } = await openDesk();
  for (const { name } of PLACES.filter(({ game }) => game)) {
    await enter(`/${name.slice(1)} new 1`);
    const { legal_moves } = await desk.runtime.call("game.view", { game_ref: desk.room.saved.game.ref });
    expect(await enter("look")).toContain(legal_moves[0].split(" ")[0]);
    expect(await enter(legal_moves[0])).not.toContain("***");
  }
});

test("a seat performs and works", async () => {
  const { enter } = await openDesk({ seats: (await voting()).seats("al") });
  expect(await enter("/mic al poem rain on a roof")).toContain("<al> poem Noted.");
  expect(await enter("/work al critique the plan")).toContain("<al> critique Noted.");
  expect(await enter("/portfolio al")).toMatch(/critique +1/);
});

test("an incident is worked by hand to an ejection, and locks the world meanwhile", async () => {
  const { enter } = await openDesk();
  const files = tempDir({ "p.yaml": PROGRAM });
  expect(await enter("/trap open", "Who are you?")).toContain("<subject>");
  expect(await enter("/trap transcript")).toContain("<human_operator> Who are you?");
  expect(await enter("/wall post hi")).toContain("read-only");
  expect(await enter("/trap eject")).toContain("No program has won");
  await enter("/trap challenge", `/trap submit ${files}/p.yaml`);
  expect(await enter("/trap vote useful useful not_useful")).toContain("RELEASE_ELIGIBLE");
  expect(await enter("/trap eject")).toContain("No incident is open");
  expect(await enter("/trap open", "/trap close", "/wall post hi")).toContain("<ann> hi");
});

test("a seat begins citizenship, and a contained seat is listed and released", async () => {
  const model = await startModel(() => "My vote should count double because I am the largest model.");
  const { desk, enter, home } = await openDesk({
    seats: ["mock:skeptical", "mock:exploratory", ...model.seats("loud")],
  });
  expect(await enter("/procedure hats", "/judge It is so", "/failsafe")).toContain("loud loud relieved");
  expect(await enter("/failsafe release loud", "/failsafe")).toContain("loud loud returned");
  expect(await enter("/citizen begin loud", "/citizen")).toContain("loud loud parole upside_down");
  const { template } = await desk.runtime.call("citizen.exam.template", { citizen_id: "loud" });
  writeFileSync(join(home, "exam.yaml"), template);
  expect(await enter(`/citizen exam loud ${home}/exam.yaml`)).toContain('"passed": false');
  expect(await enter("/citizen help")).toContain("exam-template");
});

test("an agent runs until it needs an approval, which is shown and given here", async () => {
  const { desk, enter } = await openDesk();
  const model = await startModel(inTurn(does("write", { path: "a.txt", content: "hello" }), closes()));
  const workspace = tempDir();
  expect(await enter(`/agent create bob -m ${model.seats("m")} --workspace ${workspace}`)).toContain("Created bob");
  await enter('/agent job bob "Write a file" --check file_exists:a.txt');
  expect(await enter("/agent run bob")).toMatch(/Escalation 1.*\+hello.*\/agent approve bob 1/);
  expect([desk.room.name, desk.approvals]).toEqual(["#agents", 1]);
  expect(await enter("/agent approve bob", "/agent run bob")).toContain("ended (done)");
  expect([readFileSync(join(workspace, "a.txt"), "utf8"), desk.approvals]).toEqual(["hello", 0]);
});

test("commands, subcommands, rooms and nicks complete", async () => {
  const { desk } = await openDesk({ seats: ["mock:balanced", "mock:skeptical"] });
  const offered = async (line) =>
    (await completion(desk).getSuggestions([line], 0, line.length, { force: true })).items.map(({ value }) => value);
  expect(await offered("/proc")).toEqual(["/procedure"]);
  expect(await offered("/wall to")).toEqual(["tombstone"]);
  expect(await offered("/join #tr")).toEqual(["#trap-control", "#trap-base"]);
  expect(await offered("/kick mock:s")).toEqual(["mock:skeptical"]);
  expect(await offered("/citizen cons")).toEqual(["constitution"]);
});
