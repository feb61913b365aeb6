import { balanceTransactions, ledgerTransactions } from "@moneyspine/db";
import { and, count, eq, exists, gt, min } from "drizzle-orm";
import { addSeconds, daySeconds } from "../platform/clock.ts";
import type { Settings } from "../platform/config/settings.ts";
import { one } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { clearNotices, raiseNotice } from "../platform/notices/notice.ts";
import { lastResolvedAt } from "../platform/notices/open.ts";

const subject = "suspense";

/** An operator can dismiss only what was in suspense by then, however long before that the money had moved. */
function isBookedAfter(tx: Tx, time: Date) {
  const { stripeObjectId, type, recordedAt } = ledgerTransactions;
  const booking = and(
    eq(stripeObjectId, balanceTransactions.objectId),
    eq(type, "classification"),
    gt(recordedAt, time),
  );
  return exists(tx.select().from(ledgerTransactions).where(booking));
}

/** Tells an operator when suspense grows, or holds something for too long. What they have dismissed does not count again. */
export async function watchSuspense({ SUSPENSE_NOTICE_DAYS: days }: Settings, tx: Tx): Promise<void> {
  const { bookedTo, occurredAt } = balanceTransactions;
  const dismissedAt = await lastResolvedAt(tx, "suspense", subject);
  const { items, oldest } = one(
    await tx
      .select({ items: count(), oldest: min(occurredAt) })
      .from(balanceTransactions)
      .where(and(eq(bookedTo, "suspense"), dismissedAt ? isBookedAfter(tx, dismissedAt) : undefined)),
  );
  if (days === 0 || !oldest) return clearNotices(tx, ["suspense"], subject);
  if (items < 2 && addSeconds(oldest, days * daySeconds) > tx.now) return;
  const message = `Suspense has gained ${items} balance transaction${items === 1 ? "" : "s"} since ${oldest.toISOString()}. Find out whose the money is, and classify it.`;
  await raiseNotice(tx, "suspense", subject, message);
}
