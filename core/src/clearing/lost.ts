import { lostObjects, restoreWatch } from "@moneyspine/db";
import { and, isNull, lt, min, not, sql, type SQL } from "drizzle-orm";
import { addSeconds } from "../platform/clock.ts";
import { byId } from "../platform/database/paging.ts";
import { one, type Queries } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { raiseNotice } from "../platform/notices/notice.ts";
import { balanceTransactionPages } from "../stripe/balance-transactions.ts";
import { customerClaims, type ClaimedObject } from "../stripe/claims.ts";
import type { Runtime } from "../stripe/runtime.ts";
import { booksStartAt, inTransitSeconds } from "./book.ts";

/**
 * Every row commits before its call to Stripe. So an object at Stripe that names a row which is not here, or one that
 * was never sent, proves that the database has gone back in time.
 */

export type LostObject = typeof lostObjects.$inferSelect;

export const restoreSubject = "restore";

const askedFor = (claims: readonly ClaimedObject[]) => {
  const ids = sql.param(claims.map(({ rowId }) => rowId));
  return sql`SELECT id FROM payment_intents WHERE id = ANY(${ids})
    UNION ALL SELECT id FROM refunds WHERE id = ANY(${ids}) AND (state <> 'requested' OR attempted_at IS NOT NULL)
    UNION ALL SELECT id FROM transfers WHERE id = ANY(${ids}) AND (state <> 'requested' OR attempted_at IS NOT NULL)
    UNION ALL SELECT object_id FROM balance_transactions WHERE object_id = ANY(${sql.param(claims.map(byId))}) AND booked_to <> 'suspense'`;
};

/** Records those of these objects that the database has lost. One that an operator has booked already is left alone. */
export async function noteLostClaims(tx: Tx, claims: readonly ClaimedObject[]): Promise<void> {
  if (claims.length === 0) return;
  const known = new Set((await tx.execute<{ id: string }>(askedFor(claims))).rows.map(byId));
  const lost = claims.filter(({ id, rowId }) => !known.has(rowId) && !known.has(id));
  await noteLost(
    tx,
    lost.map(({ amount, ...claim }) => ({ ...claim, ...amount })),
  );
}

export async function noteLost(tx: Tx, objects: Omit<typeof lostObjects.$inferInsert, "foundAt">[]): Promise<void> {
  if (objects.length === 0) return;
  const rows = objects
    .map((object) => ({ ...object, foundAt: tx.now }))
    .toSorted((left, right) => (left.id < right.id ? -1 : 1));
  const added = await tx.insert(lostObjects).values(rows).onConflictDoNothing().returning();
  const first = added.find(({ resumedAt }) => resumedAt === null);
  if (!first) return;
  const message = `Stripe has ${first.id}, which this database has no record of asking for, as after a restore. Payouts, reversals and renewals are held. \`moneyspine restore status\` lists what was lost.`;
  await raiseNotice(tx, "database_behind", restoreSubject, message);
}

/** Since when the database has been known to be behind, or null if it is not, or an operator has said to go on. */
export async function behindSince(db: Queries): Promise<Date | null> {
  const { foundAt, resumedAt } = lostObjects;
  return one(
    await db
      .select({ since: min(foundAt) })
      .from(lostObjects)
      .where(isNull(resumedAt)),
  ).since;
}

async function checkedUntil(runtime: Runtime): Promise<Date> {
  const [watch] = await runtime.db.select().from(restoreWatch);
  return watch?.checkedUntil ?? booksStartAt(runtime);
}

/** Notes that every claim before this time, by Stripe's clock, has been looked at. */
export async function markChecked(db: Queries, until: Date): Promise<void> {
  const set = { checkedUntil: until };
  await db
    .insert(restoreWatch)
    .values(set)
    .onConflictDoUpdate({ target: restoreWatch.onlyRow, set, setWhere: lt(restoreWatch.checkedUntil, until) });
}

/**
 * Looks through what Stripe has done since the last look, and says whether the database is behind. It runs before money
 * is sent, and takes one call when little has happened. Name the customer before charging their saved card.
 */
export async function isBehindStripe(runtime: Runtime, stripeCustomerId?: string): Promise<boolean> {
  const { db, transact } = runtime;
  const since = await checkedUntil(runtime);
  let newest = since;
  for await (const { transactions, claims } of balanceTransactionPages(runtime, { since })) {
    if (claims.length > 0) await transact((tx) => noteLostClaims(tx, claims));
    for (const { occurredAt } of transactions) if (occurredAt > newest) newest = occurredAt;
  }
  if (newest > since) await markChecked(db, newest);
  if (stripeCustomerId) {
    const claims = await customerClaims(runtime, stripeCustomerId, addSeconds(since, -inTransitSeconds));
    await transact((tx) => noteLostClaims(tx, claims));
  }
  return (await behindSince(db)) !== null;
}

/** Whether our own record of a lost object has been made again. */
export const isBookedAgain = sql<boolean>`(
  EXISTS (SELECT FROM payments WHERE provider = 'stripe' AND provider_charge_id = lost_objects.id)
  OR EXISTS (SELECT FROM refunds WHERE provider_refund_id = lost_objects.id)
  OR EXISTS (SELECT FROM transfers WHERE provider_id = lost_objects.id)
  OR EXISTS (SELECT FROM stripe_subscriptions WHERE stripe_subscription_id = lost_objects.id))`;

/** The lost objects that are not booked again yet, oldest first. */
export const unbookedLost = (db: Queries, where?: SQL): Promise<LostObject[]> =>
  db
    .select()
    .from(lostObjects)
    .where(and(where, not(isBookedAgain)))
    .orderBy(lostObjects.createdAt, lostObjects.id);
