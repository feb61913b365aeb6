import { Refusal } from "@moneyspine/contract";
import {
  billingSessions,
  disputes,
  notices,
  orders,
  payments,
  refunds,
  stripeEvents,
  stripeSubscriptions,
  webhookDeliveries,
  webhookEvents,
} from "@moneyspine/db";
import { and, eq, gt, inArray, isNotNull, isNull, ne, or } from "drizzle-orm";
import { readCustomer } from "../../platform/customers/customer.ts";
import { idsWhere, isAnyOf } from "../../platform/database/paging.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { listWallets } from "../../wallet/view.ts";
import { ordersOf, subscriptionsOf } from "./traces.ts";

/** Afterwards nobody can be reached, so nothing may still be owed or on its way. */
export async function assertNothingOpen(
  tx: Tx,
  id: string,
  { ids, rawEvents }: { ids: string[]; rawEvents: string[] },
): Promise<void> {
  const own = ordersOf(tx, id);
  const { externalId, erasedAt } = await readCustomer(tx, id);
  // Credit that came after an erasure has its notice, and is no reason to keep Stripe's later events.
  const wallets = erasedAt ? [] : (await listWallets(tx, externalId, tx.now)).data;
  const ownEvents = tx
    .select({ id: webhookEvents.id })
    .from(webhookEvents)
    .where(isAnyOf(webhookEvents.subjectId, [...ids, ...rawEvents]));
  const awaitingResend = tx
    .select({ id: notices.subjectId })
    .from(notices)
    .where(and(eq(notices.kind, "delivery_failed"), isNull(notices.resolvedAt)));
  const open = {
    "unpaid orders": await idsWhere(
      tx,
      orders.id,
      and(eq(orders.customerId, id), inArray(orders.state, ["pending", "processing"])),
    ),
    "money owed on payments": await idsWhere(
      tx,
      payments.id,
      and(inArray(payments.orderId, own), gt(payments.owedMinor, 0n)),
    ),
    "unfinished refunds": await idsWhere(
      tx,
      refunds.id,
      and(inArray(refunds.orderId, own), inArray(refunds.state, ["requested", "pending"])),
    ),
    "undecided disputes": await idsWhere(
      tx,
      disputes.id,
      and(inArray(disputes.orderId, own), inArray(disputes.state, ["inquiry", "open"])),
    ),
    "credit or debt": wallets
      .filter((wallet) => wallet.total_minor + wallet.debt_minor > 0n)
      .map(({ currency }) => currency),
    "Stripe Billing subscriptions": await idsWhere(
      tx,
      stripeSubscriptions.subscriptionId,
      and(inArray(stripeSubscriptions.subscriptionId, subscriptionsOf(tx, id)), ne(stripeSubscriptions.state, "ended")),
    ),
    "open Stripe pages": await idsWhere(
      tx,
      billingSessions.id,
      and(eq(billingSessions.customerId, id), isNotNull(billingSessions.checkAt)),
    ),
    "unprocessed Stripe events": await idsWhere(
      tx,
      stripeEvents.stripeEventId,
      and(isAnyOf(stripeEvents.stripeEventId, rawEvents), isNull(stripeEvents.processedAt)),
    ),
    "undelivered webhooks": await idsWhere(
      tx,
      webhookDeliveries.eventId,
      and(
        inArray(webhookDeliveries.eventId, ownEvents),
        or(eq(webhookDeliveries.state, "pending"), inArray(webhookDeliveries.eventId, awaitingResend)),
      ),
    ),
  };
  const named = Object.entries(open).flatMap(([what, found]) =>
    found.length > 0 ? `${what} (${found.slice(0, 5).join(", ")})` : [],
  );
  if (named.length > 0) throw new Refusal("customer_in_use", `The customer still has ${named.join("; ")}.`);
}
