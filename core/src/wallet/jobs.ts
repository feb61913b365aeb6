import { walletCredits, walletDraws } from "@moneyspine/db";
import { and, eq, gt, isNull, sql } from "drizzle-orm";
import { minuteSeconds } from "../platform/clock.ts";
import { sumMinor } from "../platform/database/sums.ts";
import { rowJob } from "../platform/jobs/due-rows.ts";
import type { Job } from "../platform/jobs/job.ts";
import type { ConfiguredStore } from "../platform/store.ts";
import { expireCredit } from "./expire.ts";

/** Only does the bookkeeping: credit is unspendable from the instant that it expires. */
export function expireCreditJob(store: ConfiguredStore): Job {
  const { db } = store;
  const held = db
    .select({ minor: sumMinor(walletDraws.amountMinor) })
    .from(walletDraws)
    .where(and(eq(walletDraws.creditId, walletCredits.id), isNull(walletDraws.spentAt)));
  const among = and(sql`${walletCredits.remainingMinor} > 0`, gt(walletCredits.remainingMinor, held));
  const rows = { name: "expire_credit", id: walletCredits.customerId, dueAt: [walletCredits.expiresAt], among };
  return rowJob(store, minuteSeconds, rows, (customerId) => store.transact((tx) => expireCredit(tx, customerId)));
}
