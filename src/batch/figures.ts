import { dollars } from "../models/price.ts";

export const percent = (share: number | null): string => (share === null ? "-" : `${(100 * share).toFixed(1)}%`);

export const costText = (usd: number | null): string =>
  usd === null ? "cost unknown" : usd === 0 ? "$0" : dollars(usd);
