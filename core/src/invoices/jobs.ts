import { invoiceQueue } from "@moneyspine/db";
import { addSeconds, daySeconds, hourSeconds } from "../platform/clock.ts";
import { rowJob } from "../platform/jobs/due-rows.ts";
import type { Job } from "../platform/jobs/job.ts";
import type { ConfiguredStore, Store } from "../platform/store.ts";
import { issueCommission } from "./issue-commission.ts";
import { issueSales } from "./issue-sales.ts";
import { combined, type Outcome } from "./outcome.ts";

const queued = { name: "issue_invoices", id: invoiceQueue.issuer, dueAt: [invoiceQueue.dueAt] };

/** A long queue is left for the next run, so that a core which is stopping need not wait for all of it. */
const ordersPerRun = 2000;

export function invoiceJobs(store: ConfiguredStore): Job[] {
  const timeZone = store.settings.BUSINESS_TIME_ZONE;
  return [
    rowJob(store, 1, queued, (issuer) => issueSales(store, timeZone, issuer, ordersPerRun)),
    {
      name: "invoice_commission",
      everySeconds: 6 * hourSeconds,
      // A day's wait lets the month's last events arrive, so that one invoice covers it.
      run: () => issueCommission(store, timeZone, addSeconds(store.clock.now(), -daySeconds)),
    },
  ];
}

/** Does the work of both jobs now, for the months that had ended by `endedBy`. */
export async function issueDue(store: Store, timeZone: string, endedBy = store.clock.now()): Promise<Outcome> {
  const outcomes: Outcome[] = [];
  const issuers = await store.db
    .selectDistinct({ issuer: invoiceQueue.issuer })
    .from(invoiceQueue)
    .orderBy(invoiceQueue.issuer);
  for (const { issuer } of issuers) outcomes.push(await issueSales(store, timeZone, issuer));
  return combined([...outcomes, await issueCommission(store, timeZone, endedBy)]);
}
