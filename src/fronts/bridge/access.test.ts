import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { startModel } from "../../testing/model-server.ts";
import { fakeKey, filesHolding, runCli, tempDir } from "../../testing/nexus.ts";
import { ROUTES } from "./routes.ts";
import { serveCli, testBridge, twoToOne } from "./testing/bridge.ts";

const NO_TOKEN = { authorization: undefined };
const outcome = ({ status, body }) => `${status} ${body.error?.code ?? ""}`.trim();
const dial = (origin) => connect(Number(new URL(origin).port), "127.0.0.1").on("error", () => {});

test("every described route but health needs the token", async () => {
  const { send, token } = await testBridge();
  const { paths } = (await send("GET /api/openapi.json")).body;
  const lines = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace(/\{\w+\}/g, "1")}`),
  );
  expect(lines.length).toBeGreaterThan(ROUTES.length);
  const wrong = [NO_TOKEN, { authorization: `Bearer ${token}0` }, { ...NO_TOKEN, cookie: "nexus_bridge=" }];
  for (const line of lines) {
    for (const headers of wrong) {
      const expected = line === "GET /api/health" ? "200" : "401 unauthorized";
      expect(outcome(await send(line, undefined, { headers })), line).toBe(expected);
    }
  }
  expect((await send(`GET /api/agents?token=${token}`, undefined, { headers: NO_TOKEN })).status).toBe(401);
});

test("a foreign Host or Origin is refused on every method, token or not", async () => {
  const { send, origin } = await testBridge();
  const hosts = ["evil.example", "localhost.evil.example:7100", "127.0.0.1.evil.example"].map((host) => ({ host }));
  const origins = ["https://evil.example", "null", "http://127.0.0.1:1"].map((origin) => ({ origin }));
  for (const method of ["GET", "HEAD", "POST", "PATCH", "PUT", "DELETE", "OPTIONS"]) {
    for (const path of ["/", "/api/health", "/api/chat"]) {
      for (const headers of [...hosts, ...origins].flatMap((each) => [each, { ...each, ...NO_TOKEN }])) {
        const refusal = await send(`${method} ${path}`, undefined, { headers });
        expect(refusal.status).toBe(403);
        expect(refusal.headers["access-control-allow-origin"]).toBeUndefined();
      }
    }
  }
  expect((await send("GET /api/agents", undefined, { headers: { origin } })).status).toBe(200);
  expect((await send("GET /api/agents", undefined, { headers: { host: "LocalHost:9" } })).status).toBe(200);
});

test("the link sets a cookie that scripts, other sites and other ports do not get", async () => {
  const { send, token } = await testBridge();
  const visit = (path, cookie) => send(`GET ${path}`, undefined, { headers: { ...NO_TOKEN, cookie } });
  expect((await visit("/?token=wrong")).headers["set-cookie"]).toBeUndefined();
  const { location, "set-cookie": set } = (await visit(`/?token=${token}`)).headers;
  expect(set[0]).toMatch(/; Path=\/door-[0-9a-f]{32}\/; HttpOnly; SameSite=Strict$/);
  expect(set[0] + location).not.toContain(token);
  expect((await visit(`${location}api/agents`, set[0].split(";")[0])).status).toBe(200);
  expect((await visit(`${location}api/agents`)).status).toBe(401);

  const page = await visit(location);
  expect(page.body).toBe("The console");
  expect(page.headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self';/);
  expect((await visit("/assets/app.js")).status).toBe(200);
  expect((await visit("/assets/..%2findex.html")).status).toBe(401);
});

test("only a JSON object within the limit is read", async () => {
  const { send } = await testBridge();
  const chat = async (body, headers = {}) => outcome(await send("POST /api/chat", body, { headers }));
  for (const type of ["text/plain", "text/plain; application/json", "application/x-www-form-urlencoded", undefined]) {
    expect(await chat({ message: "hi" }, { "content-type": type })).toBe("415 unsupported_media_type");
  }
  const oversize = { message: "x".repeat(1024 * 1024) };
  expect(await chat(oversize)).toBe("413 request_too_large");
  expect(await chat(oversize, { "transfer-encoding": "chunked" })).toBe("413 request_too_large");
  const declared = { headers: { "content-length": String(33 * 1024 * 1024) } };
  expect(outcome(await send("POST /api/councils", "{", declared))).toBe("413 request_too_large");
  expect(await chat("{")).toBe("400 invalid_json");
  expect(await chat("[]")).toBe("400 invalid_request");
  expect(await chat({ message: " " })).toBe("400 invalid_request");
  expect(await chat({ message: "hi" }, { "content-type": "application/json; charset=utf-8" })).toBe("200");
});

test("a client that is slow to send, or idle, is dropped; a slow Council is not", async () => {
  const { origin, token, send } = await testBridge({ timeouts: { readMs: 200, idleMs: 100, writeMs: 100 } });
  const head = `POST /api/chat HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${token}\r\n`;
  const heard = (sent) => {
    const socket = dial(origin);
    socket.write(sent);
    return text(socket);
  };
  const model = await startModel((call) => sleep(500, twoToOne(call)));
  const [silent, slowHead, slowBody, idle, council] = await Promise.all([
    heard(""),
    heard(head),
    heard(`${head}Content-Type: application/json\r\nContent-Length: 99\r\n\r\n{`),
    heard("GET /api/health HTTP/1.1\r\nHost: localhost\r\n\r\n"),
    send("POST /api/councils", { question: "2 + 2?", seats: model.seats("a", "b", "d") }),
  ]);
  for (const slow of [silent, slowHead, slowBody]) expect(slow).toMatch(/^HTTP\/1.1 408/);
  expect(idle).toMatch(/^HTTP\/1.1 200/);
  expect(council.body.result.answer).toBe("4");
});

test("a client that does not read is dropped", async () => {
  const size = 24 * 1024 * 1024;
  const pages = tempDir({ "assets/big.js": "x".repeat(size) });
  const { origin } = await testBridge({ pages, timeouts: { writeMs: 100 } });
  const socket = dial(origin);
  socket.write("GET /assets/big.js HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
  await sleep(1000);
  let received = 0;
  socket.on("data", (chunk) => (received += chunk.length));
  await new Promise((resolve) => socket.on("close", resolve));
  expect(received).toBeLessThan(size);
});

test("no route reaches files, credentials, raw members or unbounded work", async () => {
  const barred =
    /^(batch|eval|world|tools|trap|actor|models|review)\.|^auth\.(?!keys$)|^(agent\.(query|run)|council\.run|seats\.save)$/;
  expect(ROUTES.filter(({ operation }) => barred.test(operation))).toEqual([]);

  const key = fakeKey();
  const { send } = await testBridge({ env: { OPENAI_API_KEY: key } });
  const { raw } = await send("GET /api/openapi.json");
  expect(raw).not.toMatch(/credential_env|"members"/);
  const { body } = await send("GET /api/secrets");
  expect(body.keys).toContainEqual({ adapter_id: "openai", exists: false });
  expect(outcome(await send("POST /api/secrets", { openaiApiKey: key }))).toBe("405 method_not_allowed");
  expect(outcome(await send("POST /api/agent.query", {}))).toBe("404 not_found");
});

test("a chosen token is neither printed nor stored, and a weak one is refused", async () => {
  const [home, token] = [tempDir(), "a-token-of-my-own-choosing"];
  const { printed, send, origin, child, closed } = await serveCli({ home, env: { NEXUS_BRIDGE_TOKEN: token } });
  expect(printed).not.toContain(token);
  expect((await send("POST /api/chat", { message: `remember that the word is ${token}` })).status).toBe(200);
  const [taken, weak] = await Promise.all([
    runCli(["serve", "--port", new URL(origin).port]),
    runCli(["serve", "--port", "0"], { env: { NEXUS_BRIDGE_TOKEN: "1234" } }),
  ]);
  expect(taken).toMatchObject({ code: 2, stderr: expect.stringContaining("is in use") });
  expect(weak).toMatchObject({ code: 2, stderr: expect.stringContaining("16 or more") });
  child.kill("SIGTERM");
  expect((await closed)[0]).toBe(0);
  expect(filesHolding(home, token)).toEqual([]);
});

test("--public warns, and still refuses", async () => {
  const { child, send } = await serveCli({ args: ["--public", "--allow-host", "Study.example"] });
  const warned = text(child.stderr);
  const status = async (headers) => (await send("GET /api/agents", undefined, { headers })).status;
  expect(await status(NO_TOKEN)).toBe(401);
  expect(await status({ host: "evil.example" })).toBe(403);
  expect(await status({ host: "study.example:7100" })).toBe(200);
  child.kill("SIGINT");
  expect(await warned).toContain("open to the network");
});

test("the warning comes again each minute, and only in public", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  const [open, local] = [await testBridge({ public: true }), await testBridge()];
  vi.advanceTimersByTime(120_000);
  expect([open.warnings.length, local.warnings.length]).toEqual([3, 0]);
});
