import type Stripe from "stripe";
import { page } from "../api/paging.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import type { Billable } from "../world/state.ts";
import { follow, insert, type World } from "../world/world.ts";
import { createLine, totalsOf } from "./lines.ts";

interface Draft {
  customer: Stripe.Customer;
  currency: string;
  billables: Billable[];
  /** Without one the invoice only records a payment made in Checkout, so the customer's tax and balance do not change its sum. */
  subscription?: Stripe.Subscription;
  fields: Pick<Stripe.Invoice, "billing_reason"> & Partial<Stripe.Invoice>;
}

export function createDraft(
  world: World,
  { customer, currency, billables, subscription, fields }: Draft,
): Stripe.Invoice {
  const id = newId(world, "in");
  const taxRate = subscription && follow(world, "tax_rate", world.state.customerTaxRates[customer.id]);
  const lines = billables.map((billable) =>
    createLine(world, billable, { invoiceId: id, currency, subscription, taxRate }),
  );
  const totals = totalsOf(world, lines);
  const balance = subscription ? customer.balance : 0;
  const due = Math.max(0, totals.total + balance);
  const invoice = insert(world, "invoice", {
    id,
    object: "invoice",
    ...unusedFeatures(),
    ...totals,
    account_country: "DE",
    amount_due: due,
    amount_paid: 0,
    amount_remaining: due,
    attempt_count: 0,
    attempted: false,
    auto_advance: false,
    automatic_tax: {
      disabled_reason: null,
      enabled: taxRate !== undefined,
      liability: taxRate ? { type: "self" } : null,
      provider: taxRate ? "stripe" : null,
      status: taxRate ? "complete" : null,
    },
    automatically_finalizes_at: null,
    collection_method: "charge_automatically",
    created: world.now,
    currency,
    customer: customer.id,
    customer_address: structuredClone(customer.address) ?? null,
    customer_email: customer.email,
    customer_name: customer.name ?? null,
    customer_phone: customer.phone ?? null,
    description: null,
    effective_at: null,
    ending_balance: null,
    footer: null,
    hosted_invoice_url: null,
    lines: page(`/v1/invoices/${id}/lines`, lines, {}),
    livemode: world.livemode,
    metadata: {},
    next_payment_attempt: null,
    number: null,
    parent: subscription ? parentOf(subscription) : null,
    period_end: world.now,
    period_start: world.now,
    starting_balance: balance,
    status: "draft",
    status_transitions: { finalized_at: null, marked_uncollectible_at: null, paid_at: null, voided_at: null },
    ...structuredClone(fields),
  });
  emit(world, "invoice.created", invoice);
  return invoice;
}

function parentOf({ id, metadata }: Stripe.Subscription): Stripe.Invoice.Parent {
  const details = { metadata: { ...metadata }, subscription: id };
  return { type: "subscription_details", quote_details: null, subscription_details: details };
}

function unusedFeatures() {
  return {
    account_name: null,
    account_tax_ids: null,
    amount_overpaid: 0,
    amount_shipping: 0,
    application: null,
    custom_fields: null,
    customer_account: null,
    customer_shipping: null,
    customer_tax_exempt: "none",
    customer_tax_ids: [],
    default_payment_method: null,
    default_source: null,
    default_tax_rates: [],
    discounts: [],
    due_date: null,
    from_invoice: null,
    invoice_pdf: null,
    issuer: { type: "self" },
    last_finalization_error: null,
    latest_revision: null,
    on_behalf_of: null,
    payment_settings: { default_mandate: null, payment_method_options: null, payment_method_types: null },
    post_payment_credit_notes_amount: 0,
    pre_payment_credit_notes_amount: 0,
    receipt_number: null,
    rendering: null,
    shipping_cost: null,
    shipping_details: null,
    statement_descriptor: null,
    test_clock: null,
    total_discount_amounts: [],
    total_pretax_credit_amounts: [],
    webhooks_delivered_at: null,
  };
}
