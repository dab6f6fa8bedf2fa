import { resolve } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { PROTOCOLS } from "./testing/protocols.ts";
import { ask, BALLOT, onPrompts, rig, SCHEMA, startScript } from "./testing/rig.ts";
import type { SdkRequests } from "./testing/sdk-types.ts";

const ADAPTERS = Object.keys(PROTOCOLS).filter(
  (id) => !["ollama", "anythingllm_local"].includes(id),
) as (keyof SdkRequests)[];

/** The names of the declarations that do not compile, each with the compiler's reason. */
function faultsIn(declarations) {
  const path = resolve("request-shapes.ts");
  const source = ['import type { SdkRequests } from "./src/seats/testing/sdk-types";', ...declarations].join("\n");
  const options = { strict: true, noEmit: true, skipLibCheck: true, types: [], lib: ["lib.es2022.d.ts"] };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (name) => (name === path ? source : readFile(name));
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  const program = ts.createProgram([path], options, host);
  return ts.getPreEmitDiagnostics(program, program.getSourceFile(path)).map(({ start, messageText }) => ({
    name: /^const (\w+)/.exec(source.slice(source.lastIndexOf("\n", start) + 1))?.[1],
    reason: ts.flattenDiagnosticMessageText(messageText, " "),
  }));
}

test("the bytes that each adapter sends have the type that its provider's own SDK declares", async () => {
  const declarations = [];
  for (const adapter of ADAPTERS) {
    const { seat, prompts } = rig(await startScript(onPrompts(({ body }) => PROTOCOLS[adapter].reply(BALLOT, body))));
    await ask(seat(adapter));
    await ask(seat(adapter, { max_output_tokens: 100 }), { schema: SCHEMA });
    const [prose, ballot] = prompts().map(({ body }) => body);
    const bodies = { prose, ballot, misspelt: { ...prose, max_tokenz: 1 } };
    for (const [kind, body] of Object.entries(bodies)) {
      declarations.push(`const ${adapter}_${kind}: SdkRequests["${adapter}"] = ${JSON.stringify(body)};`);
    }
  }
  const misspelt = (adapter) => ({ name: `${adapter}_misspelt`, reason: expect.stringContaining("max_tokenz") });
  expect(faultsIn(declarations)).toEqual(ADAPTERS.map(misspelt));
});
