import type Stripe from "stripe";
import { createDraft } from "../invoices/draft.ts";
import { linked, type World } from "../world/world.ts";
import { detailsOf } from "./period.ts";

/** Puts all that is pending on a draft, which becomes the subscription's latest invoice. */
export function invoicePending(
  world: World,
  subscription: Stripe.Subscription,
  fields: Pick<Stripe.Invoice, "billing_reason"> & Partial<Stripe.Invoice>,
): Stripe.Invoice {
  const invoice = createDraft(world, {
    customer: linked(world, "customer", subscription.customer),
    currency: subscription.currency,
    billables: detailsOf(world, subscription).pending.splice(0),
    subscription,
    fields,
  });
  subscription.latest_invoice = invoice.id;
  return invoice;
}
