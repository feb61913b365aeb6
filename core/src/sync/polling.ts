import { sql, type SQL } from "drizzle-orm";
import { addSeconds, hourSeconds } from "../platform/clock.ts";
import type { Job } from "../platform/jobs/job.ts";

/** Stripe allows an account with no sales 10,000 reads a month, so a quiet core polls only this often. */
const quietSeconds = 6 * hourSeconds;

/** The schedule of a job that polls Stripe: every `busySeconds` while anything is going on. */
export const pollingSchedule = (busySeconds: number): Pick<Job, "everySeconds" | "whenBusy"> => ({
  everySeconds: quietSeconds,
  whenBusy: { everySeconds: busySeconds, isBusy },
});

/** Money has moved or an event has come since the last quiet poll would have run, or a buyer may be paying now. */
function isBusy(now: Date): SQL {
  const since = addSeconds(now, -quietSeconds);
  return sql`(((SELECT recorded_at FROM ledger_transactions ORDER BY id DESC LIMIT 1) > ${since}) IS TRUE
    OR EXISTS (SELECT FROM stripe_events WHERE received_at > ${since} AND account IS NULL)
    OR EXISTS (SELECT FROM payment_intents WHERE state IN ('creating', 'open') AND provider = 'stripe'))`;
}
