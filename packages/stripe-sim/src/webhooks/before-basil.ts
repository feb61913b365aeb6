import type Stripe from "stripe";
import { intentOf, paidOffStripe, paymentBy } from "../invoice-payments/find.ts";
import { toPlan } from "../prices/recurring.ts";
import { itemOf } from "../subscriptions/period.ts";
import type { Kind, Objects } from "../world/state.ts";
import { find, where, type World } from "../world/world.ts";

/** An object in the shape that it had before API version 2025-03-31, as of `world.now`. */
export function beforeBasil(world: World, snapshot: object): object {
  const object = snapshot as Objects[Kind];
  const invoiceBy = (intentId: unknown) => paymentBy(world, String(intentId))?.invoice ?? null;
  switch (object.object) {
    case "subscription":
      return subscriptionShape(object);
    case "invoice":
      return invoiceShape(world, object);
    case "charge":
      return { ...object, invoice: invoiceBy(object.payment_intent) };
    case "payment_intent":
      return { ...object, invoice: invoiceBy(object.id) };
    default:
      return object;
  }
}

function subscriptionShape(subscription: Stripe.Subscription): object {
  const { billing_mode: _mode, ...rest } = subscription;
  const { current_period_start, current_period_end, ...item } = itemOf(subscription);
  return {
    ...rest,
    current_period_start,
    current_period_end,
    items: { ...rest.items, data: [item] },
    plan: item.plan,
    quantity: item.quantity,
  };
}

function invoiceShape(world: World, invoice: Stripe.Invoice): object {
  const { amount_overpaid: _overpaid, parent, total_taxes: taxes, ...rest } = invoice;
  const intent = invoice.status === "draft" ? undefined : intentOf(world, invoice.id);
  const charges = intent && invoice.attempted ? where(world, "charge", "payment_intent", intent.id) : [];
  const paid = invoice.status === "paid";
  return {
    ...rest,
    charge: charges.findLast((charge) => charge.created <= world.now && (paid || !charge.paid))?.id ?? null,
    lines: { ...invoice.lines, data: invoice.lines.data.map((line) => lineShape(world, line)) },
    paid,
    paid_out_of_band: paid && paidOffStripe(world, invoice.id) > 0,
    payment_intent: intent?.id ?? null,
    subscription: parent?.subscription_details?.subscription ?? null,
    subscription_details: { metadata: parent?.subscription_details?.metadata ?? null },
    tax: taxes?.[0]?.amount ?? null,
    total_tax_amounts: taxes?.map(taxShape),
  };
}

function lineShape(world: World, line: Stripe.InvoiceLineItem): object {
  const { parent, pricing, taxes, quantity_decimal: _quantity, subtotal: _subtotal, ...rest } = line;
  const details = parent?.subscription_item_details ?? parent?.invoice_item_details;
  const priceId = pricing?.price_details?.price as string;
  const price = find(world, "price", priceId) ?? inlinePrice(world, priceId);
  return {
    ...rest,
    invoice_item: details?.invoice_item ?? undefined,
    plan: price?.recurring ? toPlan(price) : null,
    price,
    proration: details?.proration,
    proration_details: details?.proration_details,
    subscription_item: parent?.subscription_item_details?.subscription_item,
    tax_amounts: taxes?.map(taxShape),
    type: details?.invoice_item ? "invoiceitem" : "subscription",
  };
}

function inlinePrice({ state }: World, id: string): Stripe.Price | null {
  const lines = Object.values(state.sessionDetails).flatMap(({ lineItems }) => lineItems);
  return lines.find(({ price }) => price?.id === id)?.price ?? null;
}

function taxShape({
  amount,
  tax_behavior,
  tax_rate_details,
  taxability_reason,
  taxable_amount,
}: Stripe.Invoice.TotalTax) {
  const inclusive = tax_behavior === "inclusive";
  return { amount, inclusive, tax_rate: tax_rate_details?.tax_rate, taxability_reason, taxable_amount };
}
