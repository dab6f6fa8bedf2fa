export const percent = (share: number | null): string => (share === null ? "-" : `${(100 * share).toFixed(1)}%`);

export const dollars = (usd: number | null): string =>
  usd === null ? "cost unknown" : `$${usd.toFixed(usd > 0 && usd < 1 ? 4 : 2)}`;
