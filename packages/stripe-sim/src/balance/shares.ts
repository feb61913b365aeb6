/** The share of `total` that goes with `part` of a whole. Rounded on the running sum, so that all parts come to it. */
export function shareOf(total: number, whole: number, earlierParts: number, part: number): number {
  const upTo = (amount: number) => Math.round((total * amount) / whole);
  return upTo(earlierParts + part) - upTo(earlierParts);
}

/** Halves go away from zero, so that a credit mirrors its debit. */
export const roundAmount = (amount: number) => Math.sign(amount) * Math.round(Math.abs(amount)) || 0;
