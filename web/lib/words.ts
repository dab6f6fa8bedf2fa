export { harmless, plural } from "../../src/core/text.ts";

export const spoken = (name: string): string => name.replace(/[_-]/g, " ");

export const when = (time: string | number | null): string =>
  time ? new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }) : "";

export const money = (usd: number): string =>
  usd.toLocaleString("en-US", { style: "currency", currency: "USD", maximumFractionDigits: usd < 1 ? 4 : 2 });

export const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);

/** Enough of a ref to find it by. */
export const shortRef = (ref: string): string => ref.slice(ref.indexOf(":") + 1).slice(0, 16);

export const withoutEndpoint = (seat: string): string => seat.replace(/@https?:.*/, "");
