import type Stripe from "stripe";
import { decimal } from "../prices/decimal.ts";
import { sumByRate, sumOf, taxAt, taxesOn, type Tax } from "../tax-rates/calculate.ts";
import { newId } from "../world/random.ts";
import type { Billable } from "../world/state.ts";
import { insert, linked, type World } from "../world/world.ts";

interface Context {
  invoiceId: string;
  currency: string;
  subscription?: Stripe.Subscription;
  taxRate?: Stripe.TaxRate;
}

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
    taxes: taxesOn(world, amount, billable.taxRates ?? (taxRate ? [taxRate.id] : [])).map(toEntry),
  });
}

/** Tax is rounded line by line, and the invoice's is the sum. */
export function totalsOf(world: World, lines: Stripe.InvoiceLineItem[]) {
  const subtotal = lines.reduce((sum, { amount }) => sum + amount, 0);
  const taxes = sumByRate(lines.flatMap((line) => line.taxes ?? []).map((entry) => fromEntry(world, entry)));
  const net = subtotal - sumOf(taxes.filter(({ rate }) => rate.inclusive));
  return {
    subtotal,
    subtotal_excluding_tax: net,
    total: net + sumOf(taxes),
    total_excluding_tax: net,
    total_taxes: taxes.map(toEntry),
  };
}

function toEntry({ rate, ...tax }: Tax): Stripe.InvoiceLineItem.Tax {
  return {
    ...tax,
    tax_behavior: rate.inclusive ? "inclusive" : "exclusive",
    tax_rate_details: { tax_rate: rate.id },
    type: "tax_rate_details",
  };
}

export function fromEntry(world: World, entry: Stripe.InvoiceLineItem.Tax | Stripe.Invoice.TotalTax): Tax {
  return taxAt(linked(world, "tax_rate", entry.tax_rate_details?.tax_rate), entry.amount, Number(entry.taxable_amount));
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
