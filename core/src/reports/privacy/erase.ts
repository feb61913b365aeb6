import { problemDocument, Refusal } from "@moneyspine/contract";
import {
  autoRenewals,
  billingSessions,
  carts,
  checkouts,
  codeGuesses,
  customers,
  idempotencyKeys,
  orders,
  paymentAttempts,
  payments,
  referralCodes,
  savedCards,
  stripeEvents,
  webhookEvents,
} from "@moneyspine/db";
import { and, eq, inArray, isNotNull, or, sql } from "drizzle-orm";
import { audit } from "../../platform/audit/record.ts";
import { customerAt, lockCustomer } from "../../platform/customers/customer.ts";
import { customerView } from "../../platform/customers/routes.ts";
import { idsWhere, isAnyOf } from "../../platform/database/paging.ts";
import { updateRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { toJson } from "../../platform/json.ts";
import { assertNothingOpen } from "./open-business.ts";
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
    .update(paymentAttempts)
    .set({ request: {}, successUrl: null, cancelUrl: null, url: null })
    .where(inArray(paymentAttempts.orderId, own));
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
