// Each feature, as a user reaches it through each interface that has it. An entry makes the steps for one timing:
// `call` is for JSONL, and for the library unless `library` is given; `tui` is a line, the text that ends it, and
// any lines that go before.

const QUESTION = "Which licence is it under?";
const OK = '"status": "ok"';

/** For what the command line and the TUI reach through `call`. */
const anywhere = (operation, fields, wanted = OK) => ({
  call: [operation, fields],
  cli: ["call", operation, JSON.stringify(fields)],
  tui: [`/call ${operation} '${JSON.stringify(fields)}'`, wanted],
});

const asking = (method, question, fields) => (scene) => {
  const document = scene.document();
  const [files, input] = [[document.name], { question, documents: [document], ...fields }];
  return {
    library: (nexus) => nexus[method](question, { files }),
    call: ["council.ask", input],
    mcp: [method, { [method === "judge" ? "claim" : "question"]: question, files }],
    bridge: ["/api/councils", input],
    tui: [`/${method} ${question}`, "receipt ", `/upload ${document.name}`],
    cli: [method, question, "-f", document.name],
  };
};

export const FEATURES = {
  "ask, 50 KB": asking("ask", QUESTION),
  "judge, 50 KB": asking("judge", "It is under the MIT licence", { kind: "proposition" }),
  "ask three models, 50 KB"({ document, seats }) {
    const { name, text } = document();
    const choice = { options: ["yes", "no"], council: "instant" };
    const input = { question: "Is it so?", documents: [{ name, text }], ...choice };
    return {
      library: (nexus) => nexus.ask("Is it so?", { files: [name], ...choice }),
      call: ["council.ask", input],
      mcp: ["ask", { question: "Is it so?", files: [name], ...choice }],
      bridge: ["/api/councils", input],
      cli: ["ask", "Is it so?", "-o", "yes", "-o", "no", "-f", name, ...seats.flatMap((seat) => ["-m", seat])],
    };
  },
  "preview, 50 KB"({ document }) {
    const { name, text } = document();
    const input = { question: QUESTION, documents: [{ name, text }] };
    return {
      call: ["council.preview", input],
      bridge: ["/api/preview", input],
      tui: [`/preview ${QUESTION}`, "Estimate if", `/upload ${name}`],
      cli: ["ask", QUESTION, "-f", name, "--dry-run"],
    };
  },
  "ask about 100 files": ({ workspace, sentence }) => ({
    library: (nexus) => nexus.ask(sentence(), { files: [workspace] }),
    mcp: ["ask", { question: sentence(), files: [workspace] }],
    cli: ["ask", sentence(), "-f", workspace],
  }),
  "attach 100 files": ({ workspace }) => ({ tui: [`/upload ${workspace}`, "Attached"] }),
  "follow up, 50 KB": ({ council, sentence }) => ({
    library: (nexus) => nexus.ask(sentence(), { continue: council }),
    mcp: ["ask", { question: sentence(), continue: council }],
    cli: ["ask", "--continue", council, sentence()],
  }),
  "an OpenAI client, 50 KB": ({ document }) => ({
    bridge: [
      "/v1/chat/completions",
      { model: "offline", messages: [document().text, QUESTION].map((content) => ({ role: "user", content })) },
    ],
  }),
  "review, 500 lines"({ diff }) {
    const input = { diff: diff(), council: "instant" };
    return {
      call: ["review.run", input],
      mcp: ["review", input],
      cli: ["review", "--council", "instant"],
      input: input.diff,
    };
  },
  "search 100 Councils": () => ({
    call: ["history.search", { query: "the" }],
    mcp: ["history", { query: "the" }],
    bridge: ["/api/councils?query=the"],
    tui: ["/history the", " of 3"],
    cli: ["history", "the"],
  }),
  "show, 50 KB": ({ council }) => ({
    call: ["history.show", { ref: council }],
    mcp: ["show", { ref: council }],
    bridge: [`/api/councils/${council}`],
    tui: [`/show ${council}`, "receipt "],
    cli: ["show", council],
  }),
  "verify, 50 KB": ({ council }) => ({
    call: ["history.verify", { ref: council }],
    mcp: ["verify", { receipt: council }],
    bridge: [`/api/councils/${council}/verify`],
    tui: [`/verify ${council}`, "erified"],
    cli: ["verify", council],
  }),
  "export, 50 KB": ({ council, path }) => ({
    library: (nexus) => nexus.export(council),
    call: ["receipt.export", { ref: council }],
    bridge: [`/api/councils/${council}/receipt`],
    tui: [`/export ${path(".receipt")} ${council}`, "Wrote"],
    cli: ["export", council, "--out", path(".receipt")],
  }),
  "verify a file, 50 KB"({ receipt, file }) {
    const { name } = file(".receipt", JSON.stringify(receipt));
    return {
      library: (nexus) => nexus.verify({ path: name }),
      call: ["receipt.verify_file", { file: receipt }],
      mcp: ["verify", { receipt: name }],
      tui: [`/verify ${name}`, "erified"],
      cli: ["verify", name],
    };
  },
  "scrub, 50 KB"({ document }) {
    const fields = { text: document().text };
    return {
      call: ["security.scrub_preview", fields],
      cli: ["call", "security.scrub_preview", "-"],
      input: JSON.stringify(fields),
    };
  },
  "chat with a model, turn 20"({ session, sentence }) {
    const fields = { message: sentence(), session };
    return {
      call: ["chat.turn", fields],
      bridge: ["/api/chat", fields],
      cli: ["chat", "--resume", session],
      input: fields.message,
    };
  },
  "chat offline, 100 KB kept": () => ({
    call: ["chat.turn", { message: QUESTION }],
    bridge: ["/api/chat", { message: QUESTION }],
    tui: [QUESTION, "<offline>", "/msg offline"],
    cli: ["chat"],
    input: QUESTION,
  }),
  "grep tool, 100 files": () => anywhere("tools.call", { tool: "grep", args: { pattern: "lighthouse" } }),
  "10 agent cycles, after 100": () => ({
    call: ["agent.run", { name: "ada", cycles: 10 }],
    cli: ["agent", "run", "ada", "--cycles", "10"],
  }),
  "agent status, 20 jobs": () => ({
    call: ["agent.status", { name: "ada" }],
    bridge: ["/api/agents/ada"],
    tui: ["/agent status ada", "cycle"],
    cli: ["agent", "status", "ada"],
  }),
  "agent trace, 100 cycles": () => ({
    call: ["agent.trace", { name: "ada" }],
    bridge: ["/api/agents/ada/trace"],
    tui: ["/agent trace ada", "write"],
    cli: ["agent", "trace", "ada"],
  }),
  "store a note, 900 objects"({ sentence }) {
    const text = sentence();
    return { ...anywhere("world.create", { object_type: "note", payload: { text } }), cli: ["world", "add", text] };
  },
  "search 100 hypotheses": () => ({
    ...anywhere("world.hypothesis.search", { query: "the" }),
    cli: ["world", "hypotheses", "the"],
  }),
  "lineage graph, 10 links": ({ notes }) => ({
    ...anywhere("world.graph", { object_ref: notes[0] }),
    cli: ["world", "graph", notes[0]],
  }),
  "export 10 objects"({ notes, scale }) {
    const object_refs = notes.slice(0, 10 * scale);
    return { call: ["world.export", { object_refs }], cli: ["world", "export", ...object_refs] };
  },
  "import 10 objects": ({ bundle, file }) => ({
    call: ["world.import", { bundle }],
    cli: ["world", "import", file(".json", JSON.stringify(bundle)).name],
  }),
  "check the world, 900 objects": () => ({ ...anywhere("world.continuity.scrub", {}), cli: ["world", "scrub"] }),
  "verify an Ark, 900 objects": ({ ark }) => ({
    ...anywhere("world.ark.verify", { ark_root: ark }, '"verified"'),
    cli: ["world", "ark", "verify", ark],
  }),
  "Three Minds"({ sentence }) {
    const seats = ["mock:balanced", "mock:skeptical", "mock:rejecting"];
    return {
      call: ["three_minds.run", { seats, question: sentence() }],
      cli: ["world", "three-minds", ...seats.flatMap((seat) => ["-m", seat])],
    };
  },
  "post to a Wall of 100"({ sentence }) {
    const text = sentence();
    return {
      call: ["wall.post", { author_id: "ann", text }],
      tui: [`/wall post ${text}`, "<ann>"],
      cli: ["wall", "post", text],
    };
  },
  "verify a ledger of 400": () => ({
    call: ["stenographer.verify", {}],
    tui: ["/steno verify", '"status"'],
    cli: ["stenographer", "verify"],
  }),
  "a chess move": ({ game }) => ({
    call: ["game.move", { game_ref: game, text: "e4" }],
    tui: ["e4", "e2e4", "/chess new"],
    cli: ["play", game, "--as", "ann", "--as", "bob"],
    input: "e4\n",
  }),
  "citizens' status": () => ({
    call: ["citizen.status", {}],
    tui: ["/citizen status", "ndependen"],
    cli: ["citizen", "status"],
  }),
  "a Trap Base drill": () => ({ cli: ["trap", "demo", "--fake-subject"] }),
  doctor: () => ({ call: ["seats.check", {}], tui: ["/doctor", "world"], cli: ["doctor"] }),
  // Last, since they leave the world much larger.
  "batch, 100 rows"({ table, path }) {
    const [file, out] = [table(), path(".csv")];
    return {
      call: ["batch.run", { file, out, council: "instant" }],
      cli: ["batch", file, "--out", out, "--council", "instant"],
    };
  },
  "eval, 100 rows"({ table }) {
    const file = table();
    return { call: ["eval.run", { file, council: "instant" }], cli: ["eval", file, "--council", "instant"] };
  },
  "a match of 5 UNO hands"({ scale, sentence }) {
    const seed = sentence().slice(-20).trim();
    const fields = { game_id: "uno", seed, matches: 5 * scale, options: { points: 0 }, seats: ["offline", "mock"] };
    return {
      call: ["game.match", fields],
      cli: [
        "play",
        "uno",
        "-m",
        "offline",
        "-m",
        "mock",
        "--matches",
        `${5 * scale}`,
        "--set",
        "points=0",
        "--seed",
        seed,
      ],
    };
  },
};
