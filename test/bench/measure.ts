import pMap from "p-map";

export const inFlight = 16;
export const rounds = 3;

export interface Timing {
  perSecond: number;
  p50Milliseconds: number;
  p99Milliseconds: number;
}

export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

const quantile = (values: readonly number[], share: number) =>
  values.toSorted((left, right) => left - right)[Math.floor(share * (values.length - 1))] ?? NaN;

export const median = (values: readonly number[]) => quantile(values, 0.5);

/** Does the work once for each item, by default `inFlight` at a time. */
export const inParallel = <Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
  concurrency = inFlight,
) => pMap(items, work, { concurrency });

export async function time<Item>(
  items: readonly Item[],
  work: (item: Item) => Promise<unknown>,
  concurrency?: number,
): Promise<Timing> {
  const startedAt = performance.now();
  const latencies = await inParallel(
    items,
    async (item) => {
      const sentAt = performance.now();
      await work(item);
      return performance.now() - sentAt;
    },
    concurrency,
  );
  return {
    perSecond: (items.length * 1000) / (performance.now() - startedAt),
    p50Milliseconds: median(latencies),
    p99Milliseconds: quantile(latencies, 0.99),
  };
}

/** A benchmark that skipped its work would be very fast. */
export function assertDone(what: string, found: number, expected: number): void {
  if (found !== expected) throw new Error(`The benchmark made ${found} ${what}, not ${expected}`);
}
