import { billingSessions, stripeSubscriptions } from "@moneyspine/db";
import { eq, isNotNull, lte } from "drizzle-orm";
import { syncBillingSession } from "../../commerce/billing/sessions.ts";
import { ownerOfSubscription, syncSubscription } from "../../commerce/billing/sync.ts";
import type { Payments } from "../../payments/context.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import type { EventContext } from "../../stripe/events.ts";
import { invoiceOfPaymentIntent, subscriptionOfInvoice } from "../../stripe/invoices.ts";
import type { EventHandler } from "../inbox/handler.ts";

async function onSubscription(payments: Payments, id: string | null) {
  const customerId = id && (await ownerOfSubscription(payments, id));
  return customerId
    ? (event: Pick<EventContext, "commit">) => syncSubscription(payments, id, customerId, event.commit)
    : null;
}

async function onInvoice(payments: Payments, id: string | null) {
  return onSubscription(payments, id && (await subscriptionOfInvoice(payments, id)));
}

const sessionAtStripe = prepared((db, { id }: Given<"id">) =>
  db.select().from(billingSessions).where(eq(billingSessions.stripeSessionId, id)),
);

export function billingEventHandlers(payments: Payments): EventHandler[] {
  const { db } = payments;
  return [
    {
      objectType: "checkout.session",
      eventTypes: [],
      async recognize(id) {
        const [session] = await sessionAtStripe(db, { id });
        return session ? (event) => syncBillingSession(payments, session, event.commit) : null;
      },
      unsettled: () => idsWhere(db, billingSessions.stripeSessionId, isNotNull(billingSessions.checkAt)),
    },
    {
      objectType: "subscription",
      eventTypes: ["created", "updated", "deleted", "paused", "resumed"].map(
        (change) => `customer.subscription.${change}`,
      ),
      recognize: (id) => onSubscription(payments, id),
      unsettled: () =>
        idsWhere(db, stripeSubscriptions.stripeSubscriptionId, lte(stripeSubscriptions.checkAt, payments.clock.now())),
    },
    {
      objectType: "invoice",
      eventTypes: ["invoice.paid", "invoice.payment_failed"],
      recognize: (id) => onInvoice(payments, id),
    },
  ];
}

/** A subscription's charge carries no metadata. The way to it leads through the invoice that it paid. */
export async function onInvoicePayment(payments: Payments, paymentIntentId: string) {
  return onInvoice(payments, await invoiceOfPaymentIntent(payments, paymentIntentId));
}
