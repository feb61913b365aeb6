import { balanceTransactions, lostObjects } from "@moneyspine/db";
import { and, eq, sql } from "drizzle-orm";
import { noteLost, unbookedLost, type LostObject } from "../../clearing/lost.ts";
import { restoreAttempt } from "../../payments/attempts/attempt.ts";
import { chargeBehind } from "../../stripe/claims.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { sessionOfPaymentIntent } from "../../stripe/sessions.ts";

/** Writes again the attempt of each lost payment whose order is known, so that the payment is recognized as ours. */
export async function restoreAttempts(runtime: Runtime): Promise<void> {
  const orderIsKnown = sql`EXISTS (SELECT FROM orders WHERE orders.id = lost_objects.order_id)`;
  for (const lost of await unbookedLost(runtime.db, and(eq(lostObjects.type, "payment"), orderIsKnown))) {
    const { rowId: id, orderId, paymentIntentId, createdAt } = lost;
    if (id === null || orderId === null || paymentIntentId === null) continue;
    const offSession = (await sessionOfPaymentIntent(runtime, paymentIntentId)) === undefined;
    await restoreAttempt(runtime.db, { id, orderId, offSession, createdAt });
  }
}

/**
 * Says whether an object that no handler knows is ours all the same: lost itself, or the refund, dispute, transfer or
 * fee of a charge that is. Such a consequence holds nothing up, since it can come at any later time.
 */
export async function findLost(runtime: Runtime, objectId: string): Promise<LostObject | undefined> {
  const { db } = runtime;
  const withId = async (id: string) => (await unbookedLost(db, eq(lostObjects.id, id)))[0];
  const own = await withId(objectId);
  if (own || (await db.select().from(lostObjects).limit(1)).length === 0) return own;

  const [transaction] = await db
    .select()
    .from(balanceTransactions)
    .where(eq(balanceTransactions.objectId, objectId))
    .orderBy(balanceTransactions.occurredAt)
    .limit(1);
  const chargeId = transaction && (await chargeBehind(runtime, transaction.id));
  const charge = chargeId ? await withId(chargeId) : undefined;
  if (!transaction || !charge) return undefined;
  const { objectCurrency: currency, objectAmountMinor: signedMinor, occurredAt: createdAt } = transaction;
  const amountMinor = signedMinor < 0n ? -signedMinor : signedMinor;
  await runtime.transact((tx) =>
    noteLost(tx, [
      {
        id: objectId,
        type: "consequence",
        orderId: charge.orderId,
        currency,
        amountMinor,
        createdAt,
        resumedAt: tx.now,
      },
    ]),
  );
  return withId(objectId);
}
