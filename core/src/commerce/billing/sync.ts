import { Refusal } from "@moneyspine/contract";
import { billingSessions, stripeInvoices, stripeSubscriptions, subscriptions } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { eq, inArray } from "drizzle-orm";
import { booksStartAt } from "../../clearing/book.ts";
import { noteLost } from "../../clearing/lost.ts";
import type { Payments } from "../../payments/context.ts";
import { addSeconds, daySeconds, hourSeconds } from "../../platform/clock.ts";
import { linkStripeCustomer, lockCustomer, readCustomer } from "../../platform/customers/customer.ts";
import { byId, idsWhere } from "../../platform/database/paging.ts";
import { one } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { ProviderOutage } from "../../platform/failures.ts";
import { withLease } from "../../platform/leases/lease.ts";
import { listInvoices, type InvoiceSnapshot } from "../../stripe/invoices.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { readBillingSession } from "../../stripe/sessions.ts";
import { findSubscription, readSubscription, type SubscriptionSnapshot } from "../../stripe/subscriptions.ts";
import { planVersionFor } from "../prices/price.ts";
import { updateEntitlement } from "../subscriptions/entitlement.ts";
import { flagDuplicates } from "../subscriptions/limits.ts";
import { readPlan } from "../subscriptions/subscription.ts";
import { bookInvoice } from "./book-invoice.ts";

/** Stripe charges a renewal's invoice about an hour after the period ends. */
const renewalDelaySeconds = 2 * hourSeconds;

export function itemOf(subscription: SubscriptionSnapshot) {
  const [item, ...more] = subscription.items;
  if (!item || more.length > 0)
    throw new Refusal(
      "unmapped_price",
      `${subscription.id} has ${subscription.items.length} items, and exactly one is understood.`,
    );
  return item;
}

/** The customer whose subscription this is: by its stored id, or by a session of ours that has not led to another. */
export async function ownerOfSubscription(runtime: Runtime, id: string): Promise<string | undefined> {
  const { db } = runtime;
  const [known] = await db
    .select({ customerId: subscriptions.customerId })
    .from(stripeSubscriptions)
    .innerJoin(subscriptions, eq(subscriptions.id, stripeSubscriptions.subscriptionId))
    .where(eq(stripeSubscriptions.stripeSubscriptionId, id));
  if (known) return known.customerId;

  const subscription = await findSubscription(runtime, id);
  const sessionId = subscription?.claimedSessionId;
  const [session] = await db
    .select()
    .from(billingSessions)
    .where(eq(billingSessions.id, sessionId ?? ""));
  if (subscription && sessionId && !session) {
    const { price } = subscription.items[0] ?? {};
    const lost = {
      id,
      type: "subscription",
      rowId: sessionId,
      stripeCustomerId: subscription.stripeCustomerId,
    } as const;
    const amount = money(price?.amountMinor ?? 0n, price?.currency ?? "XXX");
    await runtime.transact((tx) => noteLost(tx, [{ ...lost, ...amount, createdAt: tx.now }]));
  }
  if (!session?.stripeSessionId) return undefined;
  // Metadata can be copied, so the session has the last word.
  const made = (await readBillingSession(runtime, session.stripeSessionId)).subscriptionId;
  if (made === null) throw new ProviderOutage(`${session.stripeSessionId} has not named its subscription yet`);
  return made === id ? session.customerId : undefined;
}

/** Reads a subscription and its invoices, one reader at a time, and makes the entitlement and the books match. */
export function syncSubscription(
  payments: Payments,
  id: string,
  customerId: string,
  commit = payments.transact,
): Promise<void> {
  const { db } = payments;
  return withLease(payments, id, async (hold) => {
    const subscription = await readSubscription(payments, id);
    const invoices = await listInvoices(payments, id);
    const booked = await idsWhere(db, stripeInvoices.id, inArray(stripeInvoices.id, invoices.map(byId)));
    const snapshots: InvoiceSnapshot[] = [];
    for (const invoice of invoices) {
      // What was paid before the books began is in the opening balance.
      if (invoice.paidAt && invoice.paidAt >= booksStartAt(payments) && !booked.includes(invoice.id))
        snapshots.push(...(await invoice.read()));
    }

    await commit(async (tx) => {
      await hold(tx);
      lockCustomer(tx, customerId);
      const { subscriptionId, planVersionId } = await recordSubscription(
        tx,
        customerId,
        subscription,
        invoices.find((invoice) => invoice.unpaidSince)?.unpaidSince ?? null,
      );
      const billed = {
        customer: await readCustomer(tx, customerId),
        subscriptionId,
        plan: await readPlan(tx, planVersionId),
      };
      for (const snapshot of snapshots) await bookInvoice(payments, tx, billed, snapshot);

      await updateEntitlement(tx, customerId);
      await flagDuplicates(payments.settings, tx, customerId);
    });
  });
}

async function recordSubscription(
  tx: Tx,
  customerId: string,
  subscription: SubscriptionSnapshot,
  unpaidSince: Date | null,
) {
  const item = itemOf(subscription);
  const [before] = await tx
    .select()
    .from(stripeSubscriptions)
    .where(eq(stripeSubscriptions.stripeSubscriptionId, subscription.id));
  const subscriptionId = before?.subscriptionId ?? tx.newId("sbs");
  if (!before)
    await tx.insert(subscriptions).values({ id: subscriptionId, customerId, billing: "stripe", createdAt: tx.now });

  const { state, stripeCustomerId } = subscription;
  const { periodEndsAt } = item;
  const nextLook = Math.min(
    addSeconds(tx.now, daySeconds).getTime(),
    addSeconds(periodEndsAt > tx.now ? periodEndsAt : tx.now, renewalDelaySeconds).getTime(),
  );
  const set = {
    stripeCustomerId,
    stripePriceId: item.price.id,
    planVersionId: await planVersionFor(tx, item.price),
    state,
    periodEndsAt,
    cancelAt: subscription.cancelAt ?? (subscription.cancelsAtPeriodEnd ? periodEndsAt : null),
    unpaidSince,
    checkAt: state === "ended" ? null : new Date(nextLook),
  };
  // Deleting a Stripe customer ends their subscriptions, and news of that must not link them again.
  if (state !== "ended") await linkStripeCustomer(tx, customerId, stripeCustomerId);
  return one(
    await tx
      .insert(stripeSubscriptions)
      .values({ subscriptionId, stripeSubscriptionId: subscription.id, ...set })
      .onConflictDoUpdate({ target: stripeSubscriptions.subscriptionId, set })
      .returning(),
  );
}
