import type Stripe from "stripe";
import { decimal } from "../prices/decimal.ts";
import { newId } from "../world/random.ts";
import type { Billable } from "../world/state.ts";
import { insert, type World } from "../world/world.ts";

interface Context {
  invoiceId: string;
  currency: string;
  subscription?: Stripe.Subscription;
  taxRate?: Stripe.TaxRate;
}

/** Halves go away from zero, so that a credit mirrors its debit. */
export const roundAmount = (amount: number) => Math.sign(amount) * Math.round(Math.abs(amount)) || 0;

export function createLine(world: World, billable: Billable, context: Context): Stripe.InvoiceLineItem {
  const { amount, description, period, price, product, proration, quantity, unitAmount } = billable;
  const { invoiceId, currency, subscription, taxRate } = context;
  return insert(world, "line_item", {
    id: newId(world, "il"),
    object: "line_item",
    amount,
    currency,
    description,
    discount_amounts: [],
    discountable: !proration,
    discounts: [],
    invoice: invoiceId,
    livemode: world.livemode,
    metadata: proration ? {} : { ...subscription?.metadata },
    parent: parentOf(world, proration, subscription),
    period,
    pretax_credit_amounts: [],
    pricing: {
      type: "price_details",
      price_details: { price, product },
      unit_amount_decimal: unitAmount === null ? null : decimal(unitAmount),
    },
    quantity,
    quantity_decimal: decimal(quantity),
    subscription: subscription?.id ?? null,
    subtotal: amount,
    taxes: taxRate ? [taxOn(amount, taxRate)] : [],
  });
}

/** Tax is rounded line by line, and the invoice's is the sum. */
export function totalsOf(lines: Stripe.InvoiceLineItem[], taxRate: Stripe.TaxRate | undefined) {
  const subtotal = lines.reduce((sum, { amount }) => sum + amount, 0);
  const tax = lines.flatMap(({ taxes }) => taxes ?? []).reduce((sum, { amount }) => sum + amount, 0);
  const net = taxRate?.inclusive ? subtotal - tax : subtotal;
  return {
    subtotal,
    subtotal_excluding_tax: net,
    total: net + tax,
    total_excluding_tax: net,
    total_taxes: taxRate ? [taxEntry(taxRate, tax, net)] : [],
  };
}

function taxOn(amount: number, rate: Stripe.TaxRate): Stripe.InvoiceLineItem.Tax {
  const tax = roundAmount((amount * rate.percentage) / (rate.inclusive ? 100 + rate.percentage : 100));
  return taxEntry(rate, tax, rate.inclusive ? amount - tax : amount);
}

function taxEntry(rate: Stripe.TaxRate, amount: number, taxableAmount: number): Stripe.InvoiceLineItem.Tax {
  return {
    amount,
    tax_behavior: rate.inclusive ? "inclusive" : "exclusive",
    tax_rate_details: { tax_rate: rate.id },
    taxability_reason: rate.percentage === 0 ? "zero_rated" : "standard_rated",
    taxable_amount: taxableAmount,
    type: "tax_rate_details",
  };
}

function parentOf(world: World, proration: boolean, subscription?: Stripe.Subscription): Stripe.InvoiceLineItem.Parent {
  const details = { proration, proration_details: { credited_items: null }, subscription: subscription?.id ?? null };
  const item = subscription?.items.data[0];
  if (!item) {
    const own = { ...details, invoice_item: newId(world, "ii") };
    return { type: "invoice_item_details", invoice_item_details: own, subscription_item_details: null };
  }
  const own = { ...details, invoice_item: proration ? newId(world, "ii") : null, subscription_item: item.id };
  return { type: "subscription_item_details", invoice_item_details: null, subscription_item_details: own };
}
