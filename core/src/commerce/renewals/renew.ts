import { Refusal, renewalFailures, type ErrorCode } from "@moneyspine/contract";
import { autoRenewals, orders, renewalConsents } from "@moneyspine/db";
import { and, eq, inArray, like } from "drizzle-orm";
import { behindSince, isBehindStripe } from "../../clearing/lost.ts";
import { findProduct } from "../../orders/catalog/product.ts";
import { readOrder } from "../../orders/order.ts";
import { placeOrder } from "../../orders/place.ts";
import { isOpen } from "../../orders/transition.ts";
import { cancelOrder } from "../../payments/attempts/close.ts";
import { chargeSavedCard } from "../../payments/attempts/off-session.ts";
import { openPayment } from "../../payments/attempts/open.ts";
import type { Payments } from "../../payments/context.ts";
import { addSeconds, daySeconds, hourSeconds, minuteSeconds, unixSeconds } from "../../platform/clock.ts";
import { lockCustomer, type Customer } from "../../platform/customers/customer.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import type { Transact, Tx } from "../../platform/database/transaction.ts";
import { isOutage, Outage } from "../../platform/failures.ts";
import { rowJob } from "../../platform/jobs/due-rows.ts";
import type { Job } from "../../platform/jobs/job.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import { publishEvent } from "../../platform/webhooks/publish.ts";
import { readPlan, readSubscriptions, subscriber, type CurrentSubscription } from "../subscriptions/subscription.ts";
import { agreedTerms, planToRenew, type Consent } from "./consent.ts";
import { offSessionTerms, savedCardOf } from "./provider.ts";
import { lastRecipient } from "./recipient.ts";

type Failure = (typeof renewalFailures)[number];

/** How long before the end each attempt is made. The last leaves time to settle before access stops. */
const attemptLeadsSeconds = [3 * daySeconds, 2 * daySeconds, daySeconds, hourSeconds];
const retrySeconds = 5 * minuteSeconds;

const ofSubscription = (id: string) => eq(autoRenewals.subscriptionId, id);

interface Cycle {
  customer: Customer;
  subscription: CurrentSubscription;
  consent: Consent;
  orderId: string | null;
  failures: number;
}

export function renewalsJob(payments: Payments): Job {
  const rows = { name: "renew_plans", id: autoRenewals.subscriptionId, dueAt: [autoRenewals.dueAt] };
  return rowJob(payments, minuteSeconds, rows, (id) =>
    withLeasedTransactions(payments, id, (transact) => renew(payments, transact, id)),
  );
}

async function renew(payments: Payments, transact: Transact, id: string): Promise<void> {
  await dropStaleOrder(payments, id);
  const cycle = await transact((tx) => beginAttempt(tx, id));
  const failure = cycle && (await attempt(payments, transact, cycle));
  if (!cycle || !failure) return;

  await transact(async (tx) => {
    if (!(await lockIfCurrent(tx, cycle))) return;

    const failures = cycle.failures + 1;
    // Never at once, so that attempts missed during an outage do not all fall in one minute.
    const scheduled = attemptAt(cycle.subscription, failures);
    const dueAt = scheduled && new Date(Math.max(scheduled.getTime(), addSeconds(tx.now, hourSeconds).getTime()));
    const { orderId } = one(
      await tx.update(autoRenewals).set({ failures, dueAt }).where(ofSubscription(id)).returning(),
    );
    await publishEvent(tx, "renewal.failed", id, {
      customer: cycle.customer.externalId,
      subscription_id: id,
      order_id: orderId,
      reason: failure,
      attempt: failures,
      next_attempt_at: dueAt,
    });
  });
}

/** Locks the customer, and says whether the cycle stands. An extension or a change of consent has made its own plans. */
async function lockIfCurrent(tx: Tx, { customer, subscription, consent }: Cycle): Promise<boolean> {
  lockCustomer(tx, customer.id);
  const now = await readRenewal(tx, subscription.view.id, tx.now);
  return now.sameCycle && now.consent?.id === consent.id;
}

/** Null once the attempts are used up. A short plan gets its attempts closer together. */
function attemptAt({ view, plan }: CurrentSubscription, failures: number): Date | null {
  const leadSeconds = attemptLeadsSeconds[failures];
  return leadSeconds === undefined
    ? null
    : addSeconds(view.ends_at, -leadSeconds * Math.min(1, plan.duration_days / 6));
}

async function readRenewal(db: Queries, id: string, now: Date) {
  const customer = await subscriber(db, id);
  const { renewal, consent } = one(
    await db
      .select({ renewal: autoRenewals, consent: renewalConsents })
      .from(autoRenewals)
      .leftJoin(renewalConsents, eq(renewalConsents.id, autoRenewals.consentId))
      .where(ofSubscription(id)),
  );
  const subscription = (await readSubscriptions(db, customer.id, now)).find(({ view }) => view.id === id);
  return {
    customer,
    renewal,
    consent,
    subscription,
    sameCycle: renewal.cycleEndsAt?.getTime() === subscription?.view.ends_at.getTime(),
  };
}

/** An unpaid renewal order is not wanted once the subscription was extended some other way, or renewal switched off. */
async function dropStaleOrder(payments: Payments, id: string): Promise<void> {
  const { renewal, consent, sameCycle } = await readRenewal(payments.db, id, payments.clock.now());
  if (renewal.orderId === null || (sameCycle && consent?.method === "card")) return;
  if ((await readOrder(payments.db, renewal.orderId)).state === "pending")
    await cancelOrder(payments, renewal.orderId, "system");
}

/** Returns the cycle if an attempt is due now, and otherwise notes when one will be. */
async function beginAttempt(tx: Tx, id: string): Promise<Cycle | undefined> {
  lockCustomer(tx, (await subscriber(tx, id)).id);
  const { customer, renewal, consent, subscription, sameCycle } = await readRenewal(tx, id, tx.now);
  if (!renewal.dueAt || renewal.dueAt > tx.now) return undefined;

  const failures = sameCycle ? renewal.failures : 0;
  const order = sameCycle && renewal.orderId ? await readOrder(tx, renewal.orderId) : undefined;
  const orderId = order && isOpen(order) ? order.id : null;
  const dueAt = consent && subscription ? attemptAt(subscription, failures) : null;
  const isDue = dueAt !== null && dueAt <= tx.now;
  await tx
    .update(autoRenewals)
    .set({
      cycleEndsAt: subscription?.view.ends_at ?? null,
      orderId,
      failures,
      dueAt: isDue ? addSeconds(tx.now, retrySeconds) : dueAt,
    })
    .where(ofSubscription(id));
  return isDue && consent && subscription ? { customer, subscription, consent, orderId, failures } : undefined;
}

const failureOf: Partial<Record<ErrorCode, Failure>> = {
  wallet_insufficient: "wallet_insufficient",
  price_changed: "price_changed",
};

/** Returns why it failed, if it did. An outage, maintenance included, throws instead and counts as no attempt. */
async function attempt(payments: Payments, transact: Transact, cycle: Cycle): Promise<Failure | undefined> {
  const byCard = cycle.consent.method === "card";
  const terms = byCard ? await offSessionTerms(payments) : undefined;
  const card = byCard ? await savedCardOf(payments.db, cycle.customer.id) : undefined;
  if (byCard && !(terms && card)) return terms ? "no_card" : "charging_disabled";

  const isBehind = card ? await isBehindStripe(payments, card.stripeCustomerId) : await behindSince(payments.db);
  if (isBehind) throw new Outage("Renewals are held after a restore");

  let orderId: string | false;
  try {
    orderId =
      cycle.orderId ??
      (await transact(async (tx) => (await lockIfCurrent(tx, cycle)) && placeRenewal(payments, tx, cycle)));
  } catch (error) {
    if (!(error instanceof Refusal) || isOutage(error)) throw error;
    return failureOf[error.code] ?? "not_on_sale";
  }
  if (!orderId || !terms || !card) return undefined;

  // An hour early, because Stripe dates a charge by its own clock.
  const dueSince = addSeconds(attemptAt(cycle.subscription, 0) ?? payments.clock.now(), -hourSeconds);
  const outcome = await chargeSavedCard(
    payments,
    orderId,
    { ...card, description: terms.charge_description },
    dueSince,
  );
  if (outcome === "authentication_required") await openPayment(payments, orderId, { success_url: terms.return_url });
  return outcome === "paid" ? undefined : outcome;
}

async function placeRenewal(payments: Payments, tx: Tx, { customer, subscription, consent }: Cycle): Promise<string> {
  const { id, ends_at: endsAt } = subscription.view;
  const plan = await planToRenew(tx, subscription, consent);
  const offered = (await findProduct(tx, plan.sku))?.terms.kindTerms.plan;
  if (offered && offered.duration_days < (await readPlan(tx, consent.planVersionId)).duration_days)
    throw new Refusal("price_changed");
  const isAgreed = await agreedTerms(tx, consent, subscription);
  const cycleKey = `renewal:${consent.id}:${endsAt.getTime()}` as const;
  // An order of this cycle that somebody closed cannot be paid, so the next one needs a key of its own.
  const closed = await idsWhere(
    tx,
    orders.id,
    and(
      eq(orders.customerId, customer.id),
      like(orders.idempotencyKey, `${cycleKey}:%`),
      inArray(orders.state, ["cancelled", "expired", "failed"]),
    ),
  );
  const addOns = [...Map.groupBy(subscription.addOns, ({ sku }) => sku)].map(([sku, own]) => ({
    sku,
    quantity: own.reduce((total, { quantity }) => total + quantity, 0),
  }));
  const windowSeconds =
    Math.max(0, unixSeconds(endsAt) - unixSeconds(tx.now)) + Math.max(plan.grace_days, 1) * daySeconds;

  const order = await placeOrder(payments, tx, {
    customer,
    key: `${cycleKey}:${closed.length}`,
    windowSeconds,
    selection: {
      currency: consent.currency,
      lines: [{ sku: plan.sku, quantity: 1, subscription: id }, ...addOns],
      buyer: { ...(await lastRecipient(tx, customer, id)), country: consent.buyerCountry ?? undefined },
      use_wallet: consent.method === "wallet",
      provider: "stripe",
    },
    assertAcceptable({ lines, externalMinor }) {
      if (!lines.every(isAgreed)) throw new Refusal("price_changed");
      if (consent.method === "wallet" && externalMinor > 0n) throw new Refusal("wallet_insufficient");
    },
  });
  await tx.update(autoRenewals).set({ orderId: order.id }).where(ofSubscription(id));
  return order.id;
}
