import { sellerEarnings, sellers } from "@moneyspine/db";
import { and, eq, isNotNull, lte, or, sql, type SQLWrapper } from "drizzle-orm";
import type { Payments } from "../../payments/context.ts";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import { updateRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { describeError, isOutage } from "../../platform/failures.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import type { Store } from "../../platform/store.ts";
import { isReleased } from "../earnings/balances.ts";
import { nextPayoutAt } from "../sellers/schedule.ts";
import { readSeller, sellerView, type Seller } from "../sellers/seller.ts";
import { clearPayoutNotices, held, payableMinor, whyAllHeld, whyHeld, type Hold, type PayoutResult } from "./holds.ts";
import { paySeller } from "./pay-seller.ts";

const retrySeconds = 5 * minuteSeconds;

/** How long a seller can go unpaid for want of an answer before an operator is told. */
const failingNoticeSeconds = 30 * minuteSeconds;

/** Whom a run is for. One that names a seller pays them whatever their schedule says. */
interface RunRequest {
  sellerId?: string | undefined;
  /** Only sellers whose own schedule, or whose retry, has come due. */
  onlyDue?: boolean;
  dryRun: boolean;
}

const isDue = (now: Date) => or(lte(sellers.nextPayoutAt, now), lte(sellers.payoutRetryAt, now));

/** Transfers what is released, seller by seller. One seller's trouble is their result, and stops nobody else. */
export async function runPayouts(
  payments: Payments,
  { sellerId, onlyDue = false, dryRun }: RunRequest,
): Promise<PayoutResult[]> {
  const { db, clock } = payments;
  const now = clock.now();
  const due = new Set(sellerId ? [sellerId] : await idsWhere(db, sellers.id, isDue(now)));
  if (onlyDue && due.size === 0) return [];
  const anyOf = (column: SQLWrapper, ids: Iterable<string>) => sql`${column} = ANY(${sql.param([...ids])})`;
  const owed = await db
    .selectDistinct({
      id: sellers.id,
      currency: sellerEarnings.currency,
      hasSchedule: isNotNull(sellers.payoutSchedule),
    })
    .from(sellerEarnings)
    .innerJoin(sellers, eq(sellers.id, sellerEarnings.sellerId))
    .where(and(isReleased(now), sellerId || onlyDue ? anyOf(sellerEarnings.sellerId, due) : undefined))
    .orderBy(sellers.id, sellerEarnings.currency);
  for (const { id, hasSchedule } of owed) if (!hasSchedule) due.add(id);

  // Written first, so that a run which dies halfway is taken up again too.
  if (!dryRun)
    await db
      .update(sellers)
      .set({ payoutRetryAt: addSeconds(now, retrySeconds) })
      .where(anyOf(sellers.id, due));
  const allHeld = owed.some(({ id }) => due.has(id))
    ? await whyAllHeld(payments).catch((error: unknown) => failed(payments, "all", error))
    : held(null);

  const results: PayoutResult[] = [];
  const bySeller = Map.groupBy(owed, ({ id }) => id);
  for (const id of new Set([...bySeller.keys(), ...due])) {
    const seller = await readSeller(db, id);
    const own: PayoutResult[] = [];
    for (const { currency } of bySeller.get(id) ?? []) {
      const result = {
        seller: seller.externalId,
        currency,
        payable_minor: await payableMinor(payments, id, currency),
        transferred_minor: 0n,
      };
      const pay = async () => {
        if (!due.has(id))
          return held(
            "scheduled",
            seller.nextPayoutAt && `They are next paid at ${seller.nextPayoutAt.toISOString()}.`,
          );
        if (allHeld.hold_reason) return allHeld;
        if (dryRun) return whyHeld(payments, seller, currency);
        // Read again under the lease, because replacing an account takes it too.
        return withLeasedTransactions(payments, id, async (transact) =>
          paySeller(payments, transact, await readSeller(db, id), result),
        );
      };
      const hold = await pay().catch((error: unknown) => failed(payments, id, error));
      own.push({ ...result, ...hold });
    }
    if (!dryRun && due.has(id)) await payments.transact((tx) => recordRun(payments, tx, seller, own));
    results.push(...own);
  }
  return results;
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
