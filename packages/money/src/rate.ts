/** A percentage from 0 to 100 with at most four decimals: fine enough for rates such as 8.875 and 9.975. */
export const percentPattern = /^(100(\.0{1,4})?|\d{1,2}(\.\d{1,4})?)$/;

/** Rates are held as parts per million; this is 100%. */
export const wholePpm = 1_000_000n;

/** @example percentToPpm("8.875") // 88750 */
export function percentToPpm(percent: string): number {
  if (!percentPattern.test(percent)) throw new RangeError(`"${percent}" is not a percentage from 0 to 100`);
  const [whole, fraction = ""] = percent.split(".");
  return Number(`${whole}${fraction.padEnd(4, "0")}`);
}

/** @example ppmToPercent(190_000) // "19" */
export function ppmToPercent(ppm: number): string {
  const digits = String(ppm).padStart(5, "0");
  return `${digits.slice(0, -4)}.${digits.slice(-4)}`.replace(/\.?0*$/, "");
}

/**
 * `amountMinor * numerator / denominator` to the nearest minor unit, a half going up.
 *
 * @example shareHalfUp(5n, 1n, 2n) // 3n
 */
export function shareHalfUp(amountMinor: bigint, numerator: bigint, denominator: bigint): bigint {
  if (amountMinor < 0n || numerator < 0n || denominator <= 0n) throw new RangeError("A share cannot be negative");
  return (2n * amountMinor * numerator + denominator) / (2n * denominator);
}
