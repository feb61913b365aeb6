import { sellerEarnings, sellers, transfers, jobRuns } from "@moneyspine/db";
import { and, eq, inArray, isNull } from "drizzle-orm";
import { isBehindStripe } from "../../clearing/lost.ts";
import type { Payments } from "../../payments/context.ts";
import { hourSeconds, minuteSeconds } from "../../platform/clock.ts";
import { after, rowJob, selectDue, workThrough } from "../../platform/jobs/due-rows.ts";
import type { Job } from "../../platform/jobs/job.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { isReleased } from "../earnings/balances.ts";
import type { Seller } from "../sellers/seller.ts";
import { finishUnanswered } from "../transfers/send.ts";
import { checkEarning } from "./collect.ts";
import { payoutRun, retrySeconds } from "./run.ts";

export function payoutJobs(payments: Payments): Job[] {
  const earnings = { name: "check_earnings", id: sellerEarnings.id, dueAt: [sellerEarnings.checkAt] };
  return [
    finishTransfersJob(payments),
    rowJob(payments, 10, earnings, (id) => checkEarning(payments, id)),
    ...(payments.settings.PAYOUT_INTERVAL_HOURS > 0 ? scheduledJobs(payments) : []),
  ];
}

function finishTransfersJob(payments: Payments): Job {
  const dueAt = [after(transfers.createdAt, minuteSeconds)];
  const rows = { name: "finish_transfers", id: transfers.sellerId, dueAt, among: eq(transfers.state, "requested") };
  return {
    name: rows.name,
    everySeconds: minuteSeconds,
    due: (now) => selectDue(rows, now),
    run(run) {
      let look: Promise<unknown> | undefined;
      async function finish(sellerId: string) {
        // A transfer that the database takes for unsent may have been made since the backup.
        await (look ??= isBehindStripe(payments));
        await withLeasedTransactions(payments, sellerId, (transact) => finishUnanswered(payments, transact, sellerId));
      }
      return workThrough(payments, rows, finish, run);
    },
  };
}

function scheduledJobs(payments: Payments): Job[] {
  const { db, clock, settings } = payments;
  const { id, nextPayoutAt, payoutRetryAt, payoutSchedule } = sellers;
  const rows = { name: "pay_due_sellers", id, dueAt: [nextPayoutAt, payoutRetryAt], claimSeconds: retrySeconds };
  const payDueSellers: Job = {
    name: rows.name,
    everySeconds: minuteSeconds,
    due: (now) => selectDue(rows, now),
    run(run) {
      const pay = payoutRun(payments, { dryRun: false });
      return workThrough(payments, rows, (sellerId) => pay(sellerId), run);
    },
  };
  return [
    {
      name: "pay_sellers",
      everySeconds: settings.PAYOUT_INTERVAL_HOURS * hourSeconds,
      // It makes the sellers with no schedule of their own due, so that every core shares in paying them.
      async run(run) {
        const now = clock.now();
        const owed = db.select({ id: sellerEarnings.sellerId }).from(sellerEarnings).where(isReleased(now));
        await db
          .update(sellers)
          .set({ payoutRetryAt: now })
          .where(and(isNull(payoutSchedule), inArray(id, owed)));
        await payDueSellers.run(run);
      },
    },
    payDueSellers,
  ];
}

/** When a job next tries to pay the seller. It is null if no job does. */
export async function nextTransferRun({ db, clock, settings }: Runtime, seller: Seller): Promise<Date | null> {
  if (settings.PAYOUT_INTERVAL_HOURS === 0) return null;
  const [run] = await db.select().from(jobRuns).where(eq(jobRuns.name, "pay_sellers"));
  const scheduled = seller.payoutSchedule ? seller.nextPayoutAt : (run?.nextRunAt ?? clock.now());
  const times = [scheduled, seller.payoutRetryAt].flatMap((time) => time?.getTime() ?? []);
  return times.length > 0 ? new Date(Math.max(Math.min(...times), clock.now().getTime())) : null;
}
