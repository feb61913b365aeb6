import { sellerPayoutAccounts } from "@moneyspine/db";
import { eq, lte } from "drizzle-orm";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { forEachIsolated, type Job } from "../../platform/jobs/job.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { readSeller } from "../sellers/seller.ts";
import { linked } from "./account.ts";
import { pollAccount } from "./bank-payouts.ts";
import { finishUnansweredAccount } from "./create.ts";

const batchSize = 100;

export function pollAccountsJob(runtime: Runtime): Job {
  const { db, clock } = runtime;
  const { sellerId, pollAt } = sellerPayoutAccounts;

  async function poll(id: string): Promise<void> {
    await db
      .update(sellerPayoutAccounts)
      .set({ pollAt: addSeconds(clock.now(), 10 * minuteSeconds) })
      .where(eq(sellerId, id));
    const seller = await readSeller(db, id);
    await (seller.stripeAccountId ? pollAccount(runtime, linked(seller)) : finishUnansweredAccount(runtime, id));
  }

  return {
    name: "poll_accounts",
    everySeconds: minuteSeconds,
    async run() {
      const due = await db
        .select({ id: sellerId })
        .from(sellerPayoutAccounts)
        .where(lte(pollAt, clock.now()))
        .orderBy(pollAt)
        .limit(batchSize);
      await forEachIsolated(runtime, due, poll);
    },
  };
}
