import { sellerPayoutAccounts } from "@moneyspine/db";
import { eq, lte } from "drizzle-orm";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { forEachIsolated, type Job } from "../../platform/jobs/job.ts";
import { keyIsLive } from "../../stripe/keys.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { readSeller } from "../sellers/seller.ts";
import { findAccount, linked } from "./account.ts";
import { pollAccount } from "./bank-payouts.ts";
import { findUnanswered } from "./create.ts";

const batchSize = 100;

export function pollAccountsJob(runtime: Runtime): Job {
  const { db, clock } = runtime;
  const { sellerId, pollAt } = sellerPayoutAccounts;

  async function poll(id: string): Promise<void> {
    const putOff = (until: Date | null) =>
      db.update(sellerPayoutAccounts).set({ pollAt: until }).where(eq(sellerId, id));
    await putOff(addSeconds(clock.now(), 10 * minuteSeconds));
    const account = await findAccount(db, id);
    if (account?.stripeAccountId) await pollAccount(runtime, linked(await readSeller(db, id)));
    else if (account && !(await findUnanswered(runtime, account)) && !keyIsLive(account.attemptedAt, clock.now()))
      await putOff(null);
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
