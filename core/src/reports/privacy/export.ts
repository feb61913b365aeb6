import * as api from "@moneyspine/contract/api";
import {
  carts,
  checkouts,
  disputes,
  orders,
  referralCodes,
  refunds,
  renewalConsents,
  stripeEvents,
  tickets,
  walletAdjustments,
} from "@moneyspine/db";
import { and, eq, inArray, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { cartView } from "../../commerce/carts/cart.ts";
import { savedCardOf } from "../../commerce/renewals/provider.ts";
import { readSubscriptions } from "../../commerce/subscriptions/subscription.ts";
import { readTickets } from "../../marketplace/tickets/ticket.ts";
import { serviceViews } from "../../orders/details.ts";
import { readOrders } from "../../orders/order.ts";
import { audit } from "../../platform/audit/record.ts";
import { customerAt, type Customer } from "../../platform/customers/customer.ts";
import { customerView } from "../../platform/customers/routes.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { disputeViews } from "../../refunds/disputes/dispute.ts";
import { refundViews } from "../../refunds/view.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { listWalletEntries, listWallets } from "../../wallet/view.ts";
import { bodyText, idsOf, mentionsId, ordersOf, subscriptionsOf } from "./traces.ts";

type CustomerExport = z.output<typeof api.CustomerExport>;

/** A customer's rows are few, and all of them are wanted. */
const unlimited = 1_000_000;

export async function exportCustomer(runtime: Runtime, externalId: string, actor: string): Promise<CustomerExport> {
  const exported = await runtime.snapshot(async (tx) => {
    const customer = await customerAt(tx, { external_id: externalId });
    return {
      exported_at: tx.now,
      customer: customerView(customer),
      ...(await purchases(runtime, tx, customer)),
      ...(await credit(tx, customer)),
      ...(await choices(tx, customer)),
      stripe_events: await rawEvents(tx, customer),
    };
  });
  await runtime.transact((tx) => audit(tx, { actor, action: "customer.exported", subjectId: exported.customer.id }));
  return exported;
}

async function purchases(runtime: Runtime, tx: Tx, { id }: Customer) {
  const own = ordersOf(tx, id);
  return {
    orders: await serviceViews(runtime, tx, await readOrders(tx, eq(orders.customerId, id), unlimited)),
    refunds: await refundViews(tx, await tx.select().from(refunds).where(inArray(refunds.orderId, own))),
    disputes: await disputeViews(tx, await tx.select().from(disputes).where(inArray(disputes.orderId, own))),
    tickets: (await readTickets(tx, inArray(tickets.orderId, own), unlimited)).map(
      ({ code: _code, ...ticket }) => ticket,
    ),
    subscriptions: (await readSubscriptions(tx, id, tx.now)).map(({ view }) => view),
  };
}

async function credit(tx: Tx, customer: Customer) {
  const { data: wallets } = await listWallets(tx, customer.externalId, tx.now);
  const entries: CustomerExport["wallet_entries"] = [];
  for (const { currency } of wallets)
    entries.push(...(await listWalletEntries(tx, customer.externalId, { currency, limit: unlimited })).data);
  const { id, currency, amountMinor, reason, createdAt, customerId } = walletAdjustments;
  return {
    wallets,
    wallet_entries: entries,
    wallet_adjustments: await tx
      .select({ id, currency, amount_minor: amountMinor, reason, at: createdAt })
      .from(walletAdjustments)
      .where(eq(customerId, customer.id)),
  };
}

async function choices(tx: Tx, { id }: Customer) {
  const { subscriptionId, text, buyerCountry, acceptedAt } = renewalConsents;
  const [referral] = await tx.select().from(referralCodes).where(eq(referralCodes.customerId, id));
  return {
    renewal_consents: await tx
      .select({ subscription_id: subscriptionId, text, country: buyerCountry, accepted_at: acceptedAt })
      .from(renewalConsents)
      .where(inArray(subscriptionId, subscriptionsOf(tx, id))),
    saved_card: (await savedCardOf(tx, id))?.paymentMethodId ?? null,
    carts: (await tx.select().from(carts).where(eq(carts.customerId, id))).map((cart) => ({
      ...cartView(cart),
      selection: cart.selection,
      consent_text: cart.consentText,
    })),
    checkouts: await tx
      .select({ id: checkouts.id, selection: checkouts.selection, created_at: checkouts.createdAt })
      .from(checkouts)
      .where(eq(checkouts.customerId, id)),
    referral_code: referral?.code ?? null,
  };
}

/** By id alone: an event that only shares an email address may be somebody else's. */
async function rawEvents(tx: Tx, { id }: Customer) {
  const events = await tx
    .select()
    .from(stripeEvents)
    .where(and(isNotNull(stripeEvents.body), mentionsId(bodyText, await idsOf(tx, id))))
    .orderBy(stripeEvents.receivedAt);
  return events.map((event) => ({
    id: event.stripeEventId,
    type: event.type,
    received_at: event.receivedAt,
    body: String(event.body),
  }));
}
