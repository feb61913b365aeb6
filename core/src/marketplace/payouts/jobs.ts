import { sellerEarnings, transfers } from "@moneyspine/db";
import { and, eq, lte } from "drizzle-orm";
import { isBehindStripe } from "../../clearing/lost.ts";
import type { Payments } from "../../payments/context.ts";
import { addSeconds, hourSeconds, minuteSeconds } from "../../platform/clock.ts";
import { forEachIsolated, type Job } from "../../platform/jobs/job.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import { finishUnanswered } from "../transfers/send.ts";
import { checkEarning } from "./collect.ts";
import { runPayouts } from "./run.ts";

const batchSize = 100;

export function payoutJobs(payments: Payments): Job[] {
  const { db, clock, settings } = payments;
  const scheduled: Job[] = [
    {
      name: "pay_sellers",
      everySeconds: settings.PAYOUT_INTERVAL_HOURS * hourSeconds,
      run: () => runPayouts(payments, { dryRun: false }),
    },
    {
      name: "pay_due_sellers",
      everySeconds: minuteSeconds,
      run: () => runPayouts(payments, { onlyDue: true, dryRun: false }),
    },
  ];
  return [
    {
      name: "finish_transfers",
      everySeconds: minuteSeconds,
      async run() {
        const left = and(
          eq(transfers.state, "requested"),
          lte(transfers.createdAt, addSeconds(clock.now(), -minuteSeconds)),
        );
        const owners = await db
          .select({ id: transfers.sellerId })
          .from(transfers)
          .where(left)
          .orderBy(transfers.id)
          .limit(batchSize);
        // A transfer that the database takes for unsent may have been made since the backup.
        if (owners.length > 0) await isBehindStripe(payments);
        await forEachIsolated(payments, owners, (id) =>
          withLeasedTransactions(payments, id, (transact) => finishUnanswered(payments, transact, id)),
        );
      },
    },
    {
      name: "check_earnings",
      everySeconds: 10,
      async run() {
        const { id, checkAt } = sellerEarnings;
        const due = await db
          .select({ id })
          .from(sellerEarnings)
          .where(lte(checkAt, clock.now()))
          .orderBy(checkAt)
          .limit(batchSize);
        await forEachIsolated(payments, due, (earningId) => checkEarning(payments, earningId));
      },
    },
    ...(settings.PAYOUT_INTERVAL_HOURS > 0 ? scheduled : []),
  ];
}
