import { createParser } from "eventsource-parser";
import { ref } from "vue";
import type { Progress } from "../../src/core/operation.ts";

export type { OutputOf } from "../../src/runtime/runtime.ts";

// The printed link leads to the one path that has the cookie. Storage, unlike a cookie, is for this port alone.
const door = location.pathname === "/" ? (localStorage.getItem("door") ?? "/") : location.pathname;
history.replaceState(null, "", `/${location.hash}`);

export const isLocked = ref(false);

export const urlOf = (path: string): string => `${door}api/${path}`;

function unreachable(error: unknown): never {
  throw error instanceof TypeError ? new Error('The server does not answer. Is "nexus serve" still running?') : error;
}

async function request(method: string, path: string, body?: object, signal?: AbortSignal, accept = "application/json") {
  const headers = { "content-type": "application/json", accept };
  const response = await fetch(urlOf(path), { method, headers, signal, body: JSON.stringify(body) }).catch(unreachable);
  isLocked.value = response.status === 401;
  if (!response.ok) throw new Error((await response.json()).error.message);
  localStorage.setItem("door", door);
  return response;
}

export const send = async <Reply>(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Reply> =>
  (await request(method, path, body, signal)).json();

export const get = <Reply>(path: string): Promise<Reply> => send("GET", path);

/** A POST that reports its progress. */
export async function follow<Reply>(
  path: string,
  body: object,
  signal: AbortSignal,
  onProgress: (event: Progress) => void,
): Promise<Reply> {
  const response = await request("POST", path, body, signal, "text/event-stream");
  const reader = (response.body as NonNullable<Response["body"]>).pipeThrough(new TextDecoderStream()).getReader();
  let result: Reply | undefined;
  const parser = createParser({
    onEvent({ event, data }) {
      if (event === "failure") throw new Error(JSON.parse(data).error.message);
      if (event === "result") result = JSON.parse(data);
      else onProgress(JSON.parse(data));
    },
  });
  while (!result) {
    const { value } = await reader.read().catch(unreachable);
    if (value === undefined) unreachable(new TypeError());
    parser.feed(value);
  }
  return result;
}
