import { addSeconds, hourSeconds, minuteSeconds, unixSeconds, type Clock } from "../platform/clock.ts";
import { ProviderOutage, ProviderRefusal } from "../platform/failures.ts";

/**
 * How an object is made at Stripe exactly once. The caller commits a row with the call's parameters, its key and the
 * time, and then calls `sendWrite`. A row that is left without an answer goes to `resumeWrite`.
 */

/** A call that makes an object, and the search for what it may have made. */
export interface Write<T> {
  send(key: string): Promise<T>;
  find(attemptedAt: Date): Promise<T | undefined>;
}

/** What the caller's row says of the call. */
interface WriteRow {
  key: string;
  attemptedAt: Date;
}

export type WriteOutcome<T> =
  | { status: "done"; object: T }
  | { status: "refused"; error: ProviderRefusal }
  /** No call under this key has run, so there is nothing to look for. */
  | { status: "not_run"; error: ProviderOutage }
  /** Nothing was found, but it may yet appear. The same object must not be asked for under another key. */
  | { status: "unknown"; error: ProviderOutage };

/**
 * How long a call is repeated under its first key. Stripe keeps a key for 24 hours, but replays a stored error for all
 * that time. So a key that has got nowhere is given up sooner, once its object has been looked for.
 */
const keyLifeSeconds = hourSeconds;

/** Allows for our clock and Stripe's to differ, and for a call that was slow to arrive. */
const marginSeconds = 10 * minuteSeconds;

export const keyIsLive = (attemptedAt: Date | null, now: Date) =>
  attemptedAt !== null && addSeconds(attemptedAt, keyLifeSeconds) > now;

/** The `created` filter that finds what a key made, if it was in use for this long. */
export const whileKeyLived = (attemptedAt: Date, lifeSeconds = keyLifeSeconds) => ({
  gte: unixSeconds(attemptedAt) - marginSeconds,
  lte: unixSeconds(attemptedAt) + lifeSeconds + marginSeconds,
});

/** Makes the first call under a key. If it gets no answer, the object is looked for. */
export async function sendWrite<T>(write: Write<T>, { key, attemptedAt }: WriteRow): Promise<WriteOutcome<T>> {
  try {
    return { status: "done", object: await write.send(key) };
  } catch (error) {
    if (error instanceof ProviderRefusal) return { status: "refused", error };
    if (!(error instanceof ProviderOutage)) throw error;
    if (!error.mayHaveRun) return { status: "not_run", error };
    const object = await write.find(attemptedAt);
    return object ? { status: "done", object } : { status: "unknown", error };
  }
}

/**
 * Looks for what an unanswered call made. If that is nothing, it is sent again while its key is live and `mayRepeat`
 * agrees. `lapsed` means that it made nothing and never will, so that a new key is safe.
 */
export async function resumeWrite<T>(
  clock: Clock,
  write: Write<T>,
  row: WriteRow,
  mayRepeat: () => boolean | Promise<boolean>,
): Promise<WriteOutcome<T> | { status: "lapsed" }> {
  const object = await write.find(row.attemptedAt);
  if (object) return { status: "done", object };
  // The last repeat under the key may still be running at Stripe.
  if (!keyIsLive(row.attemptedAt, addSeconds(clock.now(), -marginSeconds))) return { status: "lapsed" };
  if (!keyIsLive(row.attemptedAt, clock.now()) || !(await mayRepeat()))
    return { status: "unknown", error: new ProviderOutage(`${row.key} is watched until its key has lapsed`) };
  const outcome = await sendWrite(write, row);
  // This call did not run, but the first may have.
  return outcome.status === "not_run" ? { ...outcome, status: "unknown" } : outcome;
}
