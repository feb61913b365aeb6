import { returnUrls } from "@moneyspine/contract/api";
import { billingSessions, savedCards } from "@moneyspine/db";
import { and, eq, isNotNull, lt, type SQL } from "drizzle-orm";
import { z } from "zod";
import type { Payments } from "../../payments/context.ts";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { linkStripeCustomer, lockCustomer, readCustomer, type Customer } from "../../platform/customers/customer.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Transact } from "../../platform/database/transaction.ts";
import { passRefusalOn } from "../../platform/failures.ts";
import { billingSessionParams } from "../../stripe/session-params.ts";
import { createSession, readBillingSession } from "../../stripe/sessions.ts";
import { syncSubscription } from "./sync.ts";

export type BillingSession = typeof billingSessions.$inferSelect;

const pollSeconds = 15 * minuteSeconds;

/** Opens a session that subscribes to a price, or without one saves a card. If the call is cut off nobody has its address. */
export async function openBillingSession(
  payments: Payments,
  customer: Customer,
  urls: z.output<typeof returnUrls>,
  price?: string,
): Promise<string> {
  const { db, clock } = payments;
  const id = payments.newId("bls");
  const request = billingSessionParams(payments, { sessionId: id, urls, customer, price });

  await db.insert(billingSessions).values({
    id,
    customerId: customer.id,
    purpose: price ? "subscribe" : "save_card",
    request,
    createdAt: clock.now(),
  });
  const session = await createSession(payments, request, id).catch(passRefusalOn);
  await db
    .update(billingSessions)
    .set({ stripeSessionId: session.reference, checkAt: addSeconds(clock.now(), pollSeconds) })
    .where(eq(billingSessions.id, id));
  return session.url ?? "";
}

export async function syncBillingSession(
  payments: Payments,
  row: BillingSession,
  commit = payments.transact,
): Promise<void> {
  const { id, customerId } = row;
  const {
    isOpen,
    subscriptionId: stripeSubscriptionId,
    card,
  } = await readBillingSession(payments, row.stripeSessionId ?? "");

  const finish: Transact = (effects) =>
    commit(async (tx) => {
      const result = await effects(tx);
      const checkAt = isOpen ? addSeconds(tx.now, pollSeconds) : null;
      await tx
        .update(billingSessions)
        .set({ checkAt, ...(stripeSubscriptionId && { stripeSubscriptionId }) })
        .where(eq(billingSessions.id, id));
      return result;
    });
  if (stripeSubscriptionId) return syncSubscription(payments, stripeSubscriptionId, customerId, finish);

  await finish(async (tx) => {
    if (!card) return;
    await lockCustomer(tx, customerId);
    if ((await readCustomer(tx, customerId)).erasedAt) return;
    const set = { ...card, sessionId: id };
    await tx
      .insert(savedCards)
      .values({ customerId, ...set })
      .onConflictDoUpdate({ target: savedCards.customerId, set, setWhere: lt(savedCards.sessionId, id) });
    await linkStripeCustomer(tx, customerId, card.stripeCustomerId);
  });
}

export const openSessions = (db: Queries, where: SQL | undefined) =>
  db
    .select()
    .from(billingSessions)
    .where(and(isNotNull(billingSessions.checkAt), where))
    .orderBy(billingSessions.checkAt)
    .limit(100);
