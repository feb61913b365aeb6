import { billingSessions, stripeSubscriptions } from "@moneyspine/db";
import { eq, isNotNull, lte } from "drizzle-orm";
import { syncBillingSession } from "../../commerce/billing/sessions.ts";
import { ownerOfSubscription, syncSubscription } from "../../commerce/billing/sync.ts";
import type { Payments, PaymentSource } from "../../payments/context.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import { askStripe, findAtStripe, stripeId } from "../../stripe/client.ts";
import type { EventContext, EventHandler } from "../inbox/handler.ts";

async function onSubscription(payments: Payments, id: string | null) {
  const customerId = id && (await ownerOfSubscription(payments, id));
  return customerId
    ? (event: Pick<EventContext, "commit">) => syncSubscription(payments, id, customerId, event.commit)
    : null;
}

async function onInvoice(payments: Payments, id: string | null) {
  const invoice = id === null ? null : await findAtStripe(payments.stripe.v1.invoices.retrieve(id));
  return onSubscription(payments, stripeId(invoice?.parent?.subscription_details?.subscription));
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
export const invoicePayments: PaymentSource = async (payments, paymentIntentId) => {
  const payment = { type: "payment_intent", payment_intent: paymentIntentId } as const;
  const found = await askStripe(payments.stripe.v1.invoicePayments.list({ payment, limit: 1 }));
  const sync = await onInvoice(payments, stripeId(found.data[0]?.invoice));
  return sync && (() => sync({ commit: payments.transact }));
};
