import { returnUrls } from "@moneyspine/contract/api";
import { billingSessions, savedCards } from "@moneyspine/db";
import { and, eq, isNotNull, lt, type SQL } from "drizzle-orm";
import { z } from "zod";
import type { Payments } from "../../payments/context.ts";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { linkStripeCustomer, lockCustomer, readCustomer, type Customer } from "../../platform/customers/customer.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Transact } from "../../platform/database/transaction.ts";
import { askStripe, askStripeForCaller, expanded, stripeId } from "../../stripe/client.ts";
import { metadataKeys } from "../../stripe/metadata.ts";
import type { SessionParams } from "../../stripe/session-params.ts";
import { syncSubscription } from "./sync.ts";

export type BillingSession = typeof billingSessions.$inferSelect;

const pollSeconds = 15 * minuteSeconds;

/** Opens a page that subscribes to a price, or without one saves a card. If the call is cut off nobody has its address. */
export async function openBillingSession(
  payments: Payments,
  customer: Customer,
  urls: z.output<typeof returnUrls>,
  price?: string,
): Promise<string> {
  const { db, stripe, clock, installation } = payments;
  const id = payments.newId("bls");
  const metadata = { [metadataKeys.installation]: installation.id, [metadataKeys.session]: id };
  const known = customer.stripeCustomerId;
  const request: SessionParams = {
    ...urls,
    metadata,
    ...(known ? { customer: known } : { customer_email: customer.email ?? undefined }),
    ...(price
      ? { mode: "subscription", line_items: [{ price, quantity: 1 }], subscription_data: { metadata } }
      : { mode: "setup", allowed_payment_method_types: ["card"], customer_creation: known ? undefined : "always" }),
  };

  await db.insert(billingSessions).values({
    id,
    customerId: customer.id,
    purpose: price ? "subscribe" : "save_card",
    request,
    createdAt: clock.now(),
  });
  const session = await askStripeForCaller(stripe.v1.checkout.sessions.create(request, { idempotencyKey: id }));
  await db
    .update(billingSessions)
    .set({ stripeSessionId: session.id, checkAt: addSeconds(clock.now(), pollSeconds) })
    .where(eq(billingSessions.id, id));
  return session.url ?? "";
}

export async function syncBillingSession(
  payments: Payments,
  row: BillingSession,
  commit = payments.transact,
): Promise<void> {
  const { id, customerId } = row;
  const session = await askStripe(
    payments.stripe.v1.checkout.sessions.retrieve(row.stripeSessionId ?? "", { expand: ["setup_intent"] }),
  );
  const stripeSubscriptionId = stripeId(session.subscription);
  const setup = expanded(session.setup_intent);
  const [paymentMethodId, stripeCustomerId] = [stripeId(setup?.payment_method), stripeId(session.customer)];

  const finish: Transact = (effects) =>
    commit(async (tx) => {
      const result = await effects(tx);
      const checkAt = session.status === "open" ? addSeconds(tx.now, pollSeconds) : null;
      await tx
        .update(billingSessions)
        .set({ checkAt, ...(stripeSubscriptionId && { stripeSubscriptionId }) })
        .where(eq(billingSessions.id, id));
      return result;
    });
  if (stripeSubscriptionId) return syncSubscription(payments, stripeSubscriptionId, customerId, finish);

  await finish(async (tx) => {
    if (setup?.status !== "succeeded" || !paymentMethodId || !stripeCustomerId) return;
    await lockCustomer(tx, customerId);
    if ((await readCustomer(tx, customerId)).erasedAt) return;
    const set = { stripeCustomerId, paymentMethodId, sessionId: id };
    await tx
      .insert(savedCards)
      .values({ customerId, ...set })
      .onConflictDoUpdate({ target: savedCards.customerId, set, setWhere: lt(savedCards.sessionId, id) });
    await linkStripeCustomer(tx, customerId, stripeCustomerId);
  });
}

export const openSessions = (db: Queries, where: SQL | undefined) =>
  db
    .select()
    .from(billingSessions)
    .where(and(isNotNull(billingSessions.checkAt), where))
    .orderBy(billingSessions.checkAt)
    .limit(100);
