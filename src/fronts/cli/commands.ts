import type { Define } from "./cli.ts";

const command = (name: string, summary: string, load: () => Promise<Define>) => ({ name, summary, load });

/** Every command, in the order of `nexus --help`. */
export const COMMANDS = [
  command("ask", "ask a Council a question", async () => (await import("./commands/ask.ts")).ask),
  command("judge", "have a Council accept or reject a claim", async () => (await import("./commands/ask.ts")).judge),
  command("review", "have a Council review a change", async () => (await import("./commands/review.ts")).review),
  command("history", "search past Councils", async () => (await import("./commands/history.ts")).history),
  command("show", "show a past Council", async () => (await import("./commands/show.ts")).show),
  command(
    "export",
    "write a Council's signed receipt to a file",
    async () => (await import("./commands/export.ts")).exportCommand,
  ),
  command("verify", "check a receipt or an exported file", async () => (await import("./commands/verify.ts")).verify),
  command("batch", "put every row of a table to a Council", async () => (await import("./commands/batch.ts")).batch),
  command(
    "eval",
    "measure seats and Councils on rows with known answers",
    async () => (await import("./commands/eval.ts")).evalCommand,
  ),
  command("worker", "serve this machine's seats to a queue", async () => (await import("./commands/worker.ts")).worker),
  command("setup", "find models and save a council", async () => (await import("./commands/setup.ts")).setup),
  command("doctor", "check the seats and stores", async () => (await import("./commands/doctor.ts")).doctor),
  command("auth", "manage provider credentials", async () => (await import("./commands/auth.ts")).auth),
  command("models", "list a provider's models", async () => (await import("./commands/models.ts")).models),
  command("chat", "talk to one seat, or to the offline engine", async () => (await import("./commands/chat.ts")).chat),
  command("agent", "create and run long-lived agents", async () => (await import("./commands/agent.ts")).agent),
  command("tui", "open the terminal UI", async () => (await import("./commands/tui.ts")).tui),
  command("serve", "serve the web console and HTTP API", async () => (await import("./commands/serve.ts")).serve),
  command("mcp", "serve MCP on stdio", async () => (await import("./commands/mcp.ts")).mcp),
  command("world", "read, move and back up the world", async () => (await import("./commands/world.ts")).world),
  command("wall", "read and post to the Wall", async () => (await import("./commands/wall.ts")).wall),
  command("citizen", "take seats through citizenship", async () => (await import("./commands/citizen.ts")).citizen),
  command(
    "play",
    "play a game, or pit models against each other",
    async () => (await import("./commands/play.ts")).play,
  ),
  command("trap", "run and inspect Trap Base", async () => (await import("./commands/trap.ts")).trap),
  command("failsafe", "show or release contained seats", async () => (await import("./commands/failsafe.ts")).failsafe),
  command(
    "stenographer",
    "read the ledger of model outputs",
    async () => (await import("./commands/stenographer.ts")).stenographer,
  ),
  command("call", "run any operation", async () => (await import("./commands/call.ts")).call),
  command(
    "completions",
    "print a shell's completion script",
    async () => (await import("./commands/completions.ts")).completions,
  ),
  command("rpc", "serve operations as JSON lines on stdio", async () => (await import("./commands/rpc.ts")).rpc),
];
