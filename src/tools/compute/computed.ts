/** A question that was worked out, or understood and found to have no answer. */
export type Computed = { answer: string; working: string } | { problem: string };

export const withoutThousands = (text: string): string =>
  text.replace(/(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])/g, (number) => number.replaceAll(",", ""));
