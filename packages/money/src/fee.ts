import { least } from "./allocate.ts";
import { shareHalfUp, wholePpm } from "./rate.ts";

export interface FeeSchedule {
  ratePpm: number;
  fixedMinor: bigint;
  capMinor: bigint;
}

/**
 * The platform's fee on one ticket: a rate, rounded half up, plus a fixed part. It is capped, and always below the
 * price, which Stripe demands of an application fee. A free ticket has none.
 *
 * @example ticketFeeMinor(2000n, { ratePpm: 50_000, fixedMinor: 99n, capMinor: 1500n }) // 199n
 */
export function ticketFeeMinor(priceMinor: bigint, { ratePpm, fixedMinor, capMinor }: FeeSchedule): bigint {
  if (priceMinor === 0n) return 0n;
  return least(least(shareHalfUp(priceMinor, BigInt(ratePpm), wholePpm) + fixedMinor, capMinor), priceMinor - 1n);
}
