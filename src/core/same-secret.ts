import { hash, timingSafeEqual } from "node:crypto";

/** Compares in a time that tells nothing of how much was right. */
export const isSameSecret = (given: string | null | undefined, secret: string): boolean =>
  timingSafeEqual(hash("sha256", given ?? "", "buffer"), hash("sha256", secret, "buffer"));
