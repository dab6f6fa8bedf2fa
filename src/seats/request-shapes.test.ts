import { resolve } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { PROTOCOLS } from "./testing/protocols.ts";
import { ask, BALLOT, onPrompts, rig, SCHEMA, startScript } from "./testing/rig.ts";

const RESPONSES = 'import("openai/resources/responses/responses").ResponseCreateParams';
const CHAT = 'import("openai/resources/chat/completions").ChatCompletionCreateParams';

const SDK_TYPES = {
  anthropic: 'import("@anthropic-ai/sdk/resources/messages").MessageCreateParams',
  // The SDK rearranges its parameters on the way out, so the REST body is put together from its parts.
  gemini: `{ contents: Gemini.Content[]; systemInstruction: Gemini.Content; generationConfig: Gemini.GenerationConfig }
    & Pick<Gemini.GenerateContentConfig, "store">`,
  groq: 'import("groq-sdk/resources/chat/completions").ChatCompletionCreateParams',
  lmstudio_local: CHAT,
  openai: RESPONSES,
  openai_local: CHAT,
  together: 'import("together-ai/resources/chat/completions").CompletionCreateParams',
  xai: RESPONSES,
};

/** The names of the declarations that do not compile, each with the compiler's reason. */
function faultsIn(declarations) {
  const path = resolve("request-shapes.ts");
  const source = ['import type * as Gemini from "@google/genai";', ...declarations].join("\n");
  const options = { strict: true, noEmit: true, skipLibCheck: true, types: [], lib: ["lib.es2022.d.ts"] };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (name) => (name === path ? source : readFile(name));
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  const program = ts.createProgram([path], options, host);
  return ts.getPreEmitDiagnostics(program, program.getSourceFile(path)).map(({ start, messageText }) => ({
    name: [...source.slice(0, start + 40).matchAll(/^const (\w+)/gm)].at(-1)?.[1],
    reason: ts.flattenDiagnosticMessageText(messageText, " "),
  }));
}

test("the bytes that each adapter sends have the type that its provider's own SDK declares", async () => {
  const declarations = [];
  for (const [adapter, type] of Object.entries(SDK_TYPES)) {
    const { seat, prompts } = rig(await startScript(onPrompts(({ body }) => PROTOCOLS[adapter].reply(BALLOT, body))));
    await ask(seat(adapter));
    await ask(seat(adapter, { max_output_tokens: 100 }), { schema: SCHEMA });
    const [prose, ballot] = prompts().map(({ body }) => body);
    const bodies = { prose, ballot, misspelt: { ...prose, max_tokenz: 1 } };
    for (const [kind, body] of Object.entries(bodies)) {
      declarations.push(`const ${adapter}_${kind}: ${type} = ${JSON.stringify(body)}${" ".repeat(40)};`);
    }
  }
  const misspelt = (adapter) => ({ name: `${adapter}_misspelt`, reason: expect.stringContaining("max_tokenz") });
  expect(faultsIn(declarations)).toEqual(Object.keys(SDK_TYPES).map(misspelt));
});
