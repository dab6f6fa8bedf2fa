/** A share with its 95% confidence interval. All three are null when there was nothing to count. */
export type Rate = { count: number; of: number; rate: number | null; low: number | null; high: number | null };

export type Difference = { value: number; low: number; high: number };

const Z = 1.959964;

/** Wilson's interval, which stays sound for few rows and for shares near 100%. */
export function rateOf(count: number, of: number): Rate {
  if (of === 0) return { count, of, rate: null, low: null, high: null };
  const centre = (count + Z ** 2 / 2) / (of + Z ** 2);
  const margin = (Z * Math.sqrt((count * (of - count)) / of + Z ** 2 / 4)) / (of + Z ** 2);
  return { count, of, rate: count / of, low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) };
}

/** How much more often one side is right on the same rows, from the rows that only it, or only the other, gets right. */
export function pairedDifference(wins: number, losses: number, rows: number): Difference {
  // Agresti and Min's interval: half a row is added to each of the four outcomes.
  const [won, lost, all] = [wins + 0.5, losses + 0.5, rows + 2];
  const margin = (Z * Math.sqrt(won + lost - (won - lost) ** 2 / all)) / all;
  const centre = (won - lost) / all;
  return { value: (wins - losses) / rows, low: Math.max(-1, centre - margin), high: Math.min(1, centre + margin) };
}
