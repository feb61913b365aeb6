import { problemDocument, Refusal } from "@moneyspine/contract";
import {
  autoRenewals,
  billingSessions,
  carts,
  checkouts,
  codeGuesses,
  customers,
  disputes,
  idempotencyKeys,
  notices,
  orders,
  paymentIntents,
  payments,
  referralCodes,
  refunds,
  savedCards,
  stripeEvents,
  stripeSubscriptions,
  webhookDeliveries,
  webhookEvents,
} from "@moneyspine/db";
import { and, eq, gt, inArray, isNotNull, isNull, ne, or, sql } from "drizzle-orm";
import { listWallets } from "../../payments/wallet/view.ts";
import { audit } from "../../platform/audit/record.ts";
import { customerAt, lockCustomer, readCustomer } from "../../platform/customers/customer.ts";
import { customerView } from "../../platform/customers/routes.ts";
import { idsWhere, isAnyOf } from "../../platform/database/paging.ts";
import { updateRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { toJson } from "../../platform/json.ts";
import { bodyText, idsOf, mentionsId, ordersOf, subscriptionsOf } from "./traces.ts";

/**
 * Removes what says who a customer is, and keeps what the books and the tax office need. It can be run again on the
 * `external_id` that it leaves, for events that Stripe has sent since.
 */
export async function eraseCustomer(tx: Tx, externalId: string, operator: { actor: string; reason: string }) {
  // Every body that is still kept is searched, which on a large installation outlasts the usual limit.
  await tx.execute(sql`SET LOCAL statement_timeout = '10min'`);
  const { id, email, erasedAt } = await customerAt(tx, { external_id: externalId });
  await lockCustomer(tx, id);
  const ids = await idsOf(tx, id);
  const emails = [email ?? [], await idsWhere(tx, orders.buyerEmail, eq(orders.customerId, id))].flat();
  const rawEvents = await idsWhere(
    tx,
    stripeEvents.stripeEventId,
    and(
      isNotNull(stripeEvents.body),
      mentionsId(
        sql`lower(${bodyText})`,
        [...ids, ...emails].map((text) => text.toLowerCase()),
      ),
    ),
  );
  await assertNothingOpen(tx, id, { ids, rawEvents });

  await tx.update(stripeEvents).set({ body: null }).where(isAnyOf(stripeEvents.stripeEventId, rawEvents));
  await tx
    .update(webhookEvents)
    .set({ body: sql`erased_event_body(${webhookEvents.body})` })
    .where(isAnyOf(webhookEvents.subjectId, ids));
  await eraseAnswers(tx, externalId, ids);
  await eraseFromOrders(tx, id);
  await eraseChoices(tx, id);
  await audit(tx, { ...operator, action: "customer.erased", subjectId: id });
  const nobody = {
    externalId: `erased:${id}`,
    email: null,
    locale: null,
    stripeCustomerId: null,
    erasedAt: erasedAt ?? tx.now,
  };
  return customerView(await updateRow(tx, customers, id, nobody));
}

/** Afterwards nobody can be reached, so nothing may still be owed or on its way. */
async function assertNothingOpen(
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

/** A stored answer becomes a refusal and is not deleted, so that a late repeat of its request does not run again. */
async function eraseAnswers(tx: Tx, externalId: string, ids: string[]): Promise<void> {
  const { responseBody } = idempotencyKeys;
  const gone = new Refusal("not_found", "The customer has been erased.");
  await tx
    .update(idempotencyKeys)
    .set({ responseStatus: gone.status, responseBody: problemDocument(gone) })
    .where(or(mentionsId(responseBody, ids), sql`strpos(${responseBody}, ${`"customer":${toJson(externalId)}`}) > 0`));
}

/** The buyer's country and VAT id stay, because they are why a line was taxed as it was. */
async function eraseFromOrders(tx: Tx, id: string): Promise<void> {
  const own = ordersOf(tx, id);
  await tx.update(orders).set({ buyerEmail: null, buyerLocale: null, metadata: {} }).where(eq(orders.customerId, id));
  await tx
    .update(paymentIntents)
    .set({ request: {}, successUrl: null, cancelUrl: null, url: null })
    .where(inArray(paymentIntents.orderId, own));
  await tx.update(payments).set({ receiptUrl: null }).where(inArray(payments.orderId, own));
}

async function eraseChoices(tx: Tx, id: string): Promise<void> {
  await tx
    .update(carts)
    .set({ state: "discarded" })
    .where(and(eq(carts.customerId, id), eq(carts.state, "open")));
  await tx
    .update(carts)
    .set({ selection: sql`${carts.selection} - 'buyer'` })
    .where(eq(carts.customerId, id));
  await tx.update(billingSessions).set({ request: {} }).where(eq(billingSessions.customerId, id));
  await tx
    .update(autoRenewals)
    .set({ consentId: null, dueAt: null })
    .where(inArray(autoRenewals.subscriptionId, subscriptionsOf(tx, id)));
  for (const table of [checkouts, savedCards, referralCodes, codeGuesses])
    await tx.delete(table).where(eq(table.customerId, id));
}
