import { walletCredits, walletDraws } from "@moneyspine/db";
import { and, eq, gt, isNull, lte, sql } from "drizzle-orm";
import { minuteSeconds } from "../platform/clock.ts";
import { sumMinor } from "../platform/database/sums.ts";
import { forEachIsolated, type Job } from "../platform/jobs/job.ts";
import type { Store } from "../platform/store.ts";
import { expireCredit } from "./expire.ts";

const batchSize = 500;

/** Only does the bookkeeping: credit is unspendable from the instant that it expires. */
export function expireCreditJob(store: Store): Job {
  const { db, clock } = store;
  const held = db
    .select({ minor: sumMinor(walletDraws.amountMinor) })
    .from(walletDraws)
    .where(and(eq(walletDraws.creditId, walletCredits.id), isNull(walletDraws.spentAt)));
  return {
    name: "expire_credit",
    everySeconds: minuteSeconds,
    async run() {
      const owners = await db
        .selectDistinct({ id: walletCredits.customerId })
        .from(walletCredits)
        .where(
          and(
            lte(walletCredits.expiresAt, clock.now()),
            sql`${walletCredits.remainingMinor} > 0`,
            gt(walletCredits.remainingMinor, held),
          ),
        )
        .limit(batchSize);
      await forEachIsolated(store, owners, (id) => store.transact((tx) => expireCredit(tx, id)));
    },
  };
}
