import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { billingSessions, products, stripePrices, stripeSubscriptions, subscriptions } from "@moneyspine/db";
import { and, eq, getTableColumns, ne, type SQL, isNotNull, sql } from "drizzle-orm";
import { z } from "zod";
import type { Payments } from "../../payments/context.ts";
import { forgetIfDeleted } from "../../payments/stripe-customers/deleted.ts";
import { audit } from "../../platform/audit/record.ts";
import { addSeconds, hourSeconds, minuteSeconds } from "../../platform/clock.ts";
import { ensureCustomer, findCustomer, lockCustomer } from "../../platform/customers/customer.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import type { Transact } from "../../platform/database/transaction.ts";
import { isOutage, passRefusalOn } from "../../platform/failures.ts";
import { assertReturnUrls } from "../../platform/http/return-urls.ts";
import { selectDue, workThrough } from "../../platform/jobs/due-rows.ts";
import type { Job } from "../../platform/jobs/job.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import { assertOpenForOrders } from "../../platform/maintenance/maintenance.ts";
import { findUnpaidInvoice } from "../../stripe/invoices.ts";
import { assertWritable } from "../../stripe/read-only.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import {
  createPortalLink,
  readSubscription,
  setSubscriptionEnd,
  setSubscriptionPrice,
  type SubscriptionSnapshot,
} from "../../stripe/subscriptions.ts";
import { readPrices } from "../prices/price.ts";
import { assertRoomForSubscription } from "../subscriptions/limits.ts";
import { expireSubscribePages } from "../subscriptions/pages.ts";
import { readPlan, type Plan } from "../subscriptions/subscription.ts";
import { openBillingSession, openSessions, syncBillingSession } from "./sessions.ts";
import { itemOf, syncSubscription } from "./sync.ts";
import { taxRateFor } from "./tax-rate.ts";
import { dueWithdrawals, sendWithdrawals } from "./withdrawals.ts";

const billedOf = (db: Queries, where: SQL | undefined) =>
  db
    .select({ ...getTableColumns(stripeSubscriptions), customerId: subscriptions.customerId })
    .from(stripeSubscriptions)
    .innerJoin(subscriptions, eq(subscriptions.id, stripeSubscriptions.subscriptionId))
    .where(where)
    .orderBy(subscriptions.id);

const runningFor = (db: Queries, customerId: string) =>
  billedOf(db, and(eq(subscriptions.customerId, customerId), ne(stripeSubscriptions.state, "ended")));

/** Brings a customer up to date without waiting for a webhook. */
export async function refreshBilling(payments: Payments, customerId: string): Promise<void> {
  const running = await runningFor(payments.db, customerId);
  for (const session of await openSessions(payments.db, eq(billingSessions.customerId, customerId)))
    await syncBillingSession(payments, session);
  for (const { stripeSubscriptionId } of running) await syncSubscription(payments, stripeSubscriptionId, customerId);
}

async function planOnSale(payments: Payments, priceId: string): Promise<Plan> {
  const { db } = payments;
  await assertWritable(payments, db);
  const [price] = await readPrices(db, and(eq(stripePrices.id, priceId), eq(products.active, true)));
  if (!price?.planVersionId) throw Refusal.ofField("unmapped_price", "price", "is mapped to no plan that is on sale");
  await assertOpenForOrders(db);
  return readPlan(db, price.planVersionId);
}

/** Returns the page on which to subscribe, or null if the subscription that the customer has was changed instead. */
export async function subscribe(
  payments: Payments,
  externalId: string,
  { price, country, ...urls }: z.output<typeof api.subscribe.body>,
  actor: string,
): Promise<string | null> {
  const { db, settings } = payments;
  const plan = await planOnSale(payments, price);
  assertReturnUrls(settings, urls);
  const { id: customerId } = await payments.transact((tx) => ensureCustomer(tx, externalId));

  async function currentSubscription() {
    await refreshBilling(payments, customerId);
    return (await runningFor(db, customerId)).find(({ state }) => state !== "incomplete");
  }

  // One call at a time, so that each finds the page of the one before.
  return withLeasedTransactions(payments, `subscribe:${customerId}`, async (transact) => {
    const ifRoom: Transact = (work) =>
      transact(async (tx) => {
        lockCustomer(tx, customerId);
        await assertRoomForSubscription(settings, tx, customerId, plan, {});
        return work(tx);
      });

    let existing = await currentSubscription();
    if (!existing) await ifRoom(async () => {});
    const taxRate = existing ? undefined : await taxRateFor(payments, plan, { customerId, country });
    if (!(await expireSubscribePages(payments, customerId))) {
      existing = await currentSubscription();
      if (!existing) throw new Refusal("too_many_subscriptions", "The payment on an earlier page has not ended yet.");
    }
    if (!existing)
      return openBillingSession(payments, { customerId, urls, price, taxRate: taxRate ?? undefined }, ifRoom);

    await changePrice(payments, existing.subscriptionId, { price, country });
    if (existing.cancelAt) await cancelSubscription(payments, existing.subscriptionId, { when: "never", actor });
    return null;
  });
}

/** Each change names the state that is wanted, so one that is repeated after an unknown outcome changes nothing more. */
async function change(
  payments: Payments,
  subscriptionId: string,
  apply: (current: SubscriptionSnapshot, customerId: string) => Promise<void>,
): Promise<void> {
  const [billed] = await billedOf(payments.db, eq(subscriptions.id, subscriptionId));
  if (!billed)
    throw new Refusal(
      "wrong_provider",
      "The subscription is prepaid. Order a plan to change it, and switch off its renewal to end it.",
    );
  const { stripeSubscriptionId: id, customerId } = billed;
  const current = await readSubscription(payments, id);
  const checkAt = addSeconds(payments.clock.now(), minuteSeconds);
  const moveCheck = (to: Date | null, from?: Date) =>
    payments.db
      .update(stripeSubscriptions)
      .set({ checkAt: to })
      .where(
        and(eq(stripeSubscriptions.subscriptionId, subscriptionId), from && eq(stripeSubscriptions.checkAt, from)),
      );
  // If this process dies after the call, the job reads what came of it.
  await moveCheck(checkAt);
  await apply(current, customerId).catch(async (error: unknown) => {
    if (!isOutage(error)) await moveCheck(billed.checkAt, checkAt);
    passRefusalOn(error);
  });
  await syncSubscription(payments, id, customerId);
}

export async function changePrice(
  payments: Payments,
  subscriptionId: string,
  { price, country }: z.output<typeof api.changeSubscription.body>,
): Promise<void> {
  const plan = await planOnSale(payments, price);

  await change(payments, subscriptionId, async (current, customerId) => {
    const item = itemOf(current);
    const subscriber = { customerId, country, lastCountry: item.ownTaxRate?.country };
    const wanted = current.hasAutomaticTax ? undefined : await taxRateFor(payments, plan, subscriber);
    const taxRate = wanted === (item.ownTaxRate?.id ?? null) ? undefined : wanted;
    if (item.price.id === price && taxRate === undefined) return;
    // Stripe credits unused time whether or not it was paid for.
    const unpaid = await findUnpaidInvoice(payments, current.id);
    if (unpaid) throw new Refusal("invoice_unpaid", `${unpaid} has to be paid before the plan can change.`);
    await setSubscriptionPrice(payments, current.id, { id: item.id, price, taxRate });
  });
}

export function cancelSubscription(
  payments: Payments,
  subscriptionId: string,
  { when, ...act }: z.output<typeof api.cancelSubscription.body> & { actor: string },
): Promise<void> {
  return change(payments, subscriptionId, async (current) => {
    if (current.state === "ended" && when !== "never") return;
    await setSubscriptionEnd(payments, current, when);
    const action = when === "never" ? "subscription.resumed" : "subscription.cancelled";
    await payments.transact((tx) => audit(tx, { ...act, action, subjectId: subscriptionId }));
  });
}

export async function portalLink(
  runtime: Runtime,
  externalId: string,
  urls: { return_url: string },
): Promise<{ url: string }> {
  const { db, settings } = runtime;
  assertReturnUrls(settings, urls);
  const customer = await findCustomer(db, externalId);
  const stripeCustomerId =
    customer && ((await runningFor(db, customer.id))[0]?.stripeCustomerId ?? customer.stripeCustomerId);
  const url =
    stripeCustomerId &&
    (await createPortalLink(runtime, stripeCustomerId, urls.return_url).catch(async (error: unknown) =>
      (await forgetIfDeleted(runtime, error, { id: customer.id, stripeCustomerId })) ? null : passRefusalOn(error),
    ));
  if (!url) throw new Refusal("not_found", "The customer has nothing at Stripe to manage.");
  return { url };
}

export function billingJob(payments: Payments): Job {
  const { db, clock } = payments;
  const sessions = { name: "sync_billing_sessions", id: billingSessions.id, dueAt: [billingSessions.checkAt] };
  const billed = {
    name: "sync_subscriptions",
    id: stripeSubscriptions.stripeSubscriptionId,
    dueAt: [stripeSubscriptions.checkAt],
  };
  // Each is put off first, so that one which keeps failing is not tried every minute.
  const putOff = () => ({ checkAt: addSeconds(clock.now(), hourSeconds) });

  async function checkSession(id: string): Promise<void> {
    const isOpen = and(eq(billingSessions.id, id), isNotNull(billingSessions.checkAt));
    for (const session of await db.update(billingSessions).set(putOff()).where(isOpen).returning())
      await syncBillingSession(payments, session);
  }

  async function checkSubscription(id: string): Promise<void> {
    await db.update(stripeSubscriptions).set(putOff()).where(eq(billed.id, id));
    await syncSubscription(payments, id, one(await billedOf(db, eq(billed.id, id))).customerId);
  }

  return {
    name: "sync_billing",
    everySeconds: minuteSeconds,
    due: (now) =>
      sql.join(
        [sessions, billed, dueWithdrawals].map((rows) => selectDue(rows, now)),
        sql` UNION ALL `,
      ),
    async run(run) {
      await workThrough(payments, sessions, checkSession, run);
      await workThrough(payments, billed, checkSubscription, run);
      await workThrough(payments, dueWithdrawals, (orderId) => sendWithdrawals(payments, orderId), run);
    },
  };
}
