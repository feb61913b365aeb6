import { least } from "./allocate.ts";

/**
 * What an add-on costs for the rest of a period. It rounds up, so it is never free, and never passes the full price.
 *
 * @example proratedAddOnMinor(1000n, 2, { remainingSeconds: 10, periodSeconds: 30 }) // 667n
 */
export function proratedAddOnMinor(
  priceMinor: bigint,
  quantity: number,
  time: { remainingSeconds: number; periodSeconds: number },
): bigint {
  const period = BigInt(time.periodSeconds);
  const remaining = least(BigInt(Math.max(1, Math.ceil(time.remainingSeconds))), period);
  return (priceMinor * BigInt(quantity) * remaining + period - 1n) / period;
}
