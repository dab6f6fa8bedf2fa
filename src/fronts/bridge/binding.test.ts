import { Server } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { testBridge } from "./testing/bridge.ts";

test("unless it is made public, the Bridge listens on loopback alone", async () => {
  const listen = vi.spyOn(Server.prototype, "listen");
  onTestFinished(() => listen.mockRestore());
  await testBridge();
  expect(listen.mock.contexts.map((server) => server.address().address)).toEqual(["127.0.0.1"]);
});
