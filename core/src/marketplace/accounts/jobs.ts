import { sellerBankPayouts, sellerPayoutAccounts, transfers } from "@moneyspine/db";
import { desc, eq } from "drizzle-orm";
import { addSeconds, daySeconds, hourSeconds, minuteSeconds, unixSeconds } from "../../platform/clock.ts";
import { one } from "../../platform/database/pool.ts";
import { rowJob } from "../../platform/jobs/due-rows.ts";
import type { Job } from "../../platform/jobs/job.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { readSeller } from "../sellers/seller.ts";
import { firstPollSeconds, linked, refreshAccount } from "./account.ts";
import { lookBackSeconds, refreshBankPayouts } from "./bank-payouts.ts";
import { finishUnansweredAccount } from "./create.ts";

const retrySeconds = 10 * minuteSeconds;
const backoffFactor = 4;
const longestWaitSeconds = { moneyMoving: 6 * hourSeconds, quiet: 7 * daySeconds };

/** Finds what a Connect webhook would tell. Stripe rations reads, so a quiet seller is asked about ever less often. */
export function pollAccountsJob(runtime: Runtime): Job {
  const { sellerId, pollAt } = sellerPayoutAccounts;
  const rows = { name: "poll_accounts", id: sellerId, dueAt: [pollAt] };
  return rowJob(runtime, minuteSeconds, rows, (id) => poll(runtime, id));
}

async function poll(runtime: Runtime, sellerId: string): Promise<void> {
  const { db, clock } = runtime;
  const pollIn = (seconds: number) =>
    db
      .update(sellerPayoutAccounts)
      .set({ pollAt: addSeconds(clock.now(), seconds) })
      .where(eq(sellerPayoutAccounts.sellerId, sellerId))
      .returning();
  const { checkedAt } = one(await pollIn(retrySeconds));
  const seller = await readSeller(db, sellerId);
  if (!seller.stripeAccountId) return finishUnansweredAccount(runtime, sellerId);

  const account = await refreshAccount(runtime, linked(seller));
  const mayHavePayouts = account.canPayOut || (await isMoneyMoving(runtime, sellerId));
  if (mayHavePayouts && account.disabledReason !== "access_revoked") await refreshBankPayouts(runtime, linked(seller));

  const waitedSeconds = checkedAt ? unixSeconds(clock.now()) - unixSeconds(checkedAt) : 0;
  const longest = longestWaitSeconds[(await isMoneyMoving(runtime, sellerId)) ? "moneyMoving" : "quiet"];
  await pollIn(Math.min(Math.max(backoffFactor * waitedSeconds, firstPollSeconds(account)), longest));
}

/** Whether the seller has lately had a transfer or a bank payout, so that a payout may yet come or fail. */
async function isMoneyMoving({ db, clock }: Runtime, sellerId: string): Promise<boolean> {
  const since = addSeconds(clock.now(), -lookBackSeconds);
  for (const table of [transfers, sellerBankPayouts]) {
    const [latest] = await db
      .select({ createdAt: table.createdAt })
      .from(table)
      .where(eq(table.sellerId, sellerId))
      .orderBy(desc(table === transfers ? table.id : table.createdAt))
      .limit(1);
    if (latest && latest.createdAt > since) return true;
  }
  return false;
}
