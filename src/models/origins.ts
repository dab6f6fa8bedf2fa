import * as z from "zod/mini";

const LOOPBACK_HOST = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])$/;

export const isLoopback = (url: URL): boolean => /^https?:$/.test(url.protocol) && LOOPBACK_HOST.test(url.hostname);

const isBareLoopback = (text: string): boolean =>
  /^https?:\/\/[^/\\?#@\s]+\/?$/.test(text) && URL.canParse(text) && isLoopback(new URL(text));

/** A local server's origin, with nothing before the host and nothing after the port. */
export const Endpoint = (port: number) =>
  z._default(
    z.string().check(
      z.refine(isBareLoopback, `must be a loopback origin with no path, such as http://127.0.0.1:${port}`),
      z.overwrite((text: string) => text.replace(/\/$/, "")),
    ),
    `http://127.0.0.1:${port}`,
  );

/** An address as people type or paste it: without `http://`, or with the `/v1` that servers print. */
export const asOrigin = (typed: string): string =>
  typed
    .trim()
    .replace(/^(?!https?:)/i, "http://")
    .replace(/(?:(?:\/api)?\/v1|\/api)?\/?$/, "");
