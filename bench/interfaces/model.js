// A model that answers at once, in whatever form it is asked for.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const GROUNDS = {
  evidence: "The item is open.",
  memory: "none",
  success: "It shows.",
  cost: "low",
  confidence: "high",
};

function replyTo(prompt, turn) {
  if (prompt.includes('the field "findings"')) {
    const [, file] = /(src\/\S+\.ts)/.exec(prompt);
    return { findings: [{ file, line: 1, claim: "This import is never checked.", severity: "low" }] };
  }
  if (prompt.includes("next step on item")) {
    const step = { action: "write", input: { path: "log.md", content: `Turn ${turn}.\n` } };
    return { ...GROUNDS, step, notes: "On course." };
  }
  return { rationale: "It is so.", quotes: [], choice: "A" };
}

/** Gives the names of three seats. */
export async function startModel() {
  let turn = 0;
  const server = createServer(async (request, response) => {
    if (request.method === "GET") return response.end('{"data":[{"id":"a"},{"id":"b"},{"id":"c"}]}');
    const prompt = (await json(request)).messages.map(({ content }) => content).join("\n");
    const choices = [{ delta: { content: JSON.stringify(replyTo(prompt, turn++)) }, finish_reason: "stop" }];
    response.end(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return ["a", "b", "c"].map((name) => `openai_local:${name}@http://127.0.0.1:${server.address().port}`);
}
