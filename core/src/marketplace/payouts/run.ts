import { sellerEarnings, sellers } from "@moneyspine/db";
import { and, eq, inArray, isNull, lte, or, sql } from "drizzle-orm";
import pMap from "p-map";
import type { Payments } from "../../payments/context.ts";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { isAnyOf } from "../../platform/database/paging.ts";
import { updateRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { describeError, isOutage } from "../../platform/failures.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import { withPriority } from "../../platform/priority.ts";
import type { Store } from "../../platform/store.ts";
import { isReleased } from "../earnings/balances.ts";
import { nextPayoutAt } from "../sellers/schedule.ts";
import { readSeller, sellerView, type Seller } from "../sellers/seller.ts";
import { clearPayoutNotices, held, payableMinor, whyAllHeld, whyHeld, type Hold, type PayoutResult } from "./holds.ts";
import { paySeller } from "./pay-seller.ts";

export const retrySeconds = 5 * minuteSeconds;

/** How long a seller can go unpaid for want of an answer before an operator is told. */
const failingNoticeSeconds = 30 * minuteSeconds;

/**
 * Returns the function that pays one seller of a run, in each currency in which something is released. One seller's
 * trouble is their result, and stops nobody else. With `isDue` false it only says when they are next paid.
 */
export function payoutRun(payments: Payments, { dryRun }: { dryRun: boolean }) {
  const { db, clock } = payments;
  let allHeld: Promise<Hold> | undefined;

  async function payIn(seller: Seller, result: Parameters<typeof paySeller>[3]): Promise<Hold> {
    const hold = await (allHeld ??= whyAllHeld(payments));
    if (hold.hold_reason) return hold;
    if (dryRun) return whyHeld(payments, seller, result.currency);
    // Read again under the lease, because replacing an account takes it too.
    return withLeasedTransactions(payments, seller.id, async (transact) =>
      paySeller(payments, transact, await readSeller(db, seller.id), result),
    );
  }

  return async (id: string, isDue = true): Promise<PayoutResult[]> => {
    const pays = isDue && !dryRun;
    // Written first, so that a run which dies halfway is taken up again too.
    const seller = await (pays
      ? updateRow(db, sellers, id, { payoutRetryAt: addSeconds(clock.now(), retrySeconds) })
      : readSeller(db, id));
    const isOwed = and(eq(sellerEarnings.sellerId, id), isReleased(clock.now()));
    const owed = await db.selectDistinct({ currency: sellerEarnings.currency }).from(sellerEarnings).where(isOwed);

    const results: PayoutResult[] = [];
    for (const currency of owed.map((row) => row.currency).toSorted()) {
      const result = {
        seller: seller.externalId,
        currency,
        payable_minor: await payableMinor(payments, id, currency),
        transferred_minor: 0n,
      };
      const hold = isDue
        ? await payIn(seller, result).catch((error: unknown) => failed(payments, id, error))
        : held("scheduled", seller.nextPayoutAt && `They are next paid at ${seller.nextPayoutAt.toISOString()}.`);
      results.push({ ...result, ...hold });
    }
    if (pays) await payments.transact((tx) => recordRun(payments, tx, seller, results));
    return results;
  };
}

/** Transfers what is released, to several sellers at a time. A run that names one pays them whatever their schedule says. */
export async function runPayouts(
  payments: Payments,
  { sellerId, dryRun }: { sellerId?: string | undefined; dryRun: boolean },
): Promise<PayoutResult[]> {
  const { db, clock, settings } = payments;
  const pay = payoutRun(payments, { dryRun });
  if (sellerId) return pay(sellerId);

  const now = clock.now();
  const owed = db.select({ id: sellerEarnings.sellerId }).from(sellerEarnings).where(isReleased(now));
  const hasComeDue = or(lte(sellers.nextPayoutAt, now), lte(sellers.payoutRetryAt, now));
  const found = await db
    .select({ id: sellers.id, isDue: sql<boolean>`(${or(hasComeDue, isNull(sellers.payoutSchedule))}) IS TRUE` })
    .from(sellers)
    .where(or(hasComeDue, inArray(sellers.id, owed)))
    .orderBy(sellers.id);
  // A run that dies halfway leaves the rest to the job.
  const dueIds = found.flatMap(({ id, isDue }) => (isDue && !dryRun ? id : []));
  await db
    .update(sellers)
    .set({ payoutRetryAt: addSeconds(now, retrySeconds) })
    .where(isAnyOf(sellers.id, dueIds));
  const concurrency = settings.JOB_CONCURRENCY;
  return (
    await withPriority("background", () => pMap(found, ({ id, isDue }) => pay(id, isDue), { concurrency }))
  ).flat();
}

function failed({ log }: Store, subjectId: string, error: unknown): Hold {
  log.warn({ error, subject_id: subjectId }, "a seller was left for a later run");
  return held(isOutage(error) ? "unanswered" : "refused", describeError(error));
}

/** Says when the seller is next tried, and tells an operator of what only a person can end. */
async function recordRun(
  { settings }: Payments,
  tx: Tx,
  seller: Seller,
  results: readonly PayoutResult[],
): Promise<void> {
  const met = (...reasons: Hold["hold_reason"][]) =>
    results.some(({ hold_reason: reason }) => reasons.includes(reason));
  const failingSince = met("unanswered") ? (seller.payoutFailingSince ?? tx.now) : null;
  const isOnSchedule = seller.nextPayoutAt !== null && seller.nextPayoutAt <= tx.now;
  await updateRow(tx, sellers, seller.id, {
    payoutRetryAt: met("unanswered", "maintenance", "restored") ? addSeconds(tx.now, retrySeconds) : null,
    payoutFailingSince: failingSince,
    ...(isOnSchedule && {
      nextPayoutAt: await nextPayoutAt(settings, tx, sellerView(await readSeller(tx, seller.id)).payout_schedule),
    }),
  });
  if (met("maintenance", "restored")) return;

  const hasLasted = failingSince !== null && addSeconds(failingSince, failingNoticeSeconds) <= tx.now;
  const needsPerson = ({ hold_reason: reason, detail }: Hold) =>
    reason === "unanswered"
      ? hasLasted
      : reason === "in_debt"
        ? detail !== null
        : ["refused", "unreachable", "negative_balance"].includes(reason ?? "");
  for (const result of results.filter(needsPerson))
    await raiseNotice(
      tx,
      "payout_held",
      `${seller.id}:${result.currency}`,
      `${seller.id} could not be paid in full. ${result.detail}`,
    );
  const unresolved = results.filter((result) => needsPerson(result) || result.hold_reason === "unanswered");
  await clearPayoutNotices(
    tx,
    seller.id,
    unresolved.map(({ currency }) => currency),
  );
}
