import type { Clock } from "./clock.ts";

export type Random = (byteCount: number) => Buffer;

export type NewId = (prefix: string) => string;

/**
 * Makes ids such as `ord_01kd9…`: 48 bits of time, then 80 random ones, in base 32.
 * Those of one process always rise, so sorting by id is sorting by creation.
 */
export function idSource(clock: Clock, random: Random): NewId {
  let last = 0n;
  return (prefix) => {
    const drawn = (BigInt(clock.now().getTime()) << 80n) | BigInt(`0x${random(10).toString("hex")}`);
    last = drawn > last ? drawn : last + 1n;
    return `${prefix}_${last.toString(32).padStart(26, "0")}`;
  };
}
