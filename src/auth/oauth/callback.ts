import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** A loopback port that takes one browser's return. A request without our `state` is turned away and changes nothing. */
export async function listenForReturn(state: string) {
  const server = createServer((request, response) => {
    const [path, query] = (request.url ?? "").split(/\?(.*)/);
    const parameters = new URLSearchParams(query);
    const isOurs = path === "/callback" && parameters.get("state") === state;
    response.writeHead(isOurs ? 200 : 400, {
      "content-type": "text/plain; charset=utf-8",
      "cache-control": "no-store",
    });
    response.end(isOurs ? "You can close this tab and go back to NEXUS." : "This is not the sign-in that NEXUS began.");
    if (isOurs) response.once("close", () => server.emit("returned", parameters));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    redirectUri: `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`,
    returned: async (signal: AbortSignal): Promise<URLSearchParams> => (await once(server, "returned", { signal }))[0],
    close(): void {
      server.close().closeAllConnections();
    },
  };
}
