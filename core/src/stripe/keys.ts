import { addSeconds, hourSeconds, minuteSeconds, unixSeconds } from "../platform/clock.ts";

/**
 * How long a call is repeated under its first key. Stripe keeps a key for 24 hours, but replays a stored error for all
 * that time. So a key that has got nowhere is given up sooner, once its object has been looked for.
 */
const keyLifeSeconds = hourSeconds;

/** Allows for our clock and Stripe's to differ, and for a call that was slow to arrive. */
const marginSeconds = 10 * minuteSeconds;

export const keyIsLive = (firstUsedAt: Date | null, now: Date) =>
  firstUsedAt !== null && addSeconds(firstUsedAt, keyLifeSeconds) > now;

/** The `created` filter that finds whatever a call under such a key made. */
export const whileKeyLived = (firstUsedAt: Date) => ({
  gte: unixSeconds(firstUsedAt) - marginSeconds,
  lte: unixSeconds(firstUsedAt) + keyLifeSeconds + marginSeconds,
});
