/** A report's part for each currency that has rows, in alphabetical order. */
export function byCurrency<Row extends { currency: string }, Part>(rows: readonly Row[], part: (rows: Row[]) => Part) {
  return [...Map.groupBy(rows, (row) => row.currency)]
    .toSorted(([left], [right]) => (left < right ? -1 : 1))
    .map(([currency, own]) => ({ currency, ...part(own) }));
}
