import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../testing/model-server.ts";
import { runCli, tempDir } from "../testing/nexus.ts";
import { lacks } from "../testing/programs.ts";

const withOpenssl = test.skipIf(lacks("openssl", "version"));

withOpenssl("HTTPS is spoken only to a trusted certificate, and never through a proxy", async () => {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(tempDir(), name));
  const make = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test";
  const files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", cert];
  execFileSync("openssl", [...make.split(" "), ...files], { stdio: "ignore" });
  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, response) =>
    response.end('{"data":[{"id":"m"}]}'),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const proxy = await startServer((_, response) => response.writeHead(502).end());

  const args = ["models", "list", "openai_local", "--endpoint", `https://127.0.0.1:${server.address().port}`];
  const env = { NODE_EXTRA_CA_CERTS: cert, HTTPS_PROXY: proxy, NODE_USE_ENV_PROXY: "1" };
  const [trusted, untrusted] = await Promise.all([runCli(args, { env }), runCli(args)]);
  expect(JSON.parse(trusted.stdout).model_count).toBe(1);
  expect(untrusted.stderr).toContain("is not trusted");
});
