import { breakdownOf } from "../checkout/tax.ts";
import { paidOffStripe, paymentsOf } from "../invoice-payments/find.ts";
import type { Kind } from "../world/state.ts";
import { where, type World } from "../world/world.ts";
import { page } from "./paging.ts";

export type Fields = Record<string, Expansion>;

/**
 * An id that becomes its object, an id of one of several kinds, or something embedded. With `load`, the embedded
 * thing is absent until it is asked for.
 */
export type Expansion = Kind | Kind[] | { fields?: Fields; load?: (world: World, id: string) => unknown };

const payment: Fields = { charge: "charge", payment_intent: "payment_intent" };

const transactions: Fields = {
  balance_transaction: "balance_transaction",
  failure_balance_transaction: "balance_transaction",
};

const refund: Fields = { ...payment, ...transactions, transfer_reversal: "transfer_reversal" };

const feeRefund: Fields = { balance_transaction: "balance_transaction", fee: "application_fee" };

const reversal: Fields = { balance_transaction: "balance_transaction", source_refund: "refund", transfer: "transfer" };

const invoicePayment: Fields = { invoice: "invoice", payment: { fields: { payment_intent: "payment_intent" } } };

const invoiceLine: Fields = { pricing: { fields: { price_details: { fields: { price: "price" } } } } };

const priced: Fields = { price: { fields: { product: "product" } } };

const listOf = (fields: Fields) => ({ fields: { data: { fields } } });

export const expansions: { [K in Kind]?: Fields } = {
  application_fee: {
    account: "account",
    balance_transaction: "balance_transaction",
    originating_transaction: "charge",
    refunds: listOf(feeRefund),
  },
  balance_transaction: {
    source: [
      "application_fee",
      "charge",
      "dispute",
      "fee_refund",
      "payout",
      "refund",
      "reserve_transaction",
      "transfer",
    ],
  },
  charge: {
    ...transactions,
    application_fee: "application_fee",
    customer: "customer",
    on_behalf_of: "account",
    payment_intent: "payment_intent",
    refunds: {
      ...listOf(refund),
      load: (world, id) => page(`/v1/charges/${id}/refunds`, where(world, "refund", "charge", id).toReversed(), {}),
    },
    transfer: "transfer",
  },
  "checkout.session": {
    customer: "customer",
    invoice: "invoice",
    line_items: {
      ...listOf(priced),
      load: (world, id) =>
        page(`/v1/checkout/sessions/${id}/line_items`, world.state.sessionDetails[id]?.lineItems ?? [], {}),
    },
    payment_intent: "payment_intent",
    setup_intent: "setup_intent",
    subscription: "subscription",
    total_details: { fields: { breakdown: { load: breakdownOf } } },
  },
  dispute: payment,
  fee_refund: feeRefund,
  invoice: {
    amount_paid_off_stripe: { load: paidOffStripe },
    customer: "customer",
    lines: listOf(invoiceLine),
    parent: { fields: { subscription_details: { fields: { subscription: "subscription" } } } },
    payments: {
      ...listOf(invoicePayment),
      load: (world, id) => page("/v1/invoice_payments", paymentsOf(world, id).toReversed(), {}),
    },
  },
  invoice_payment: invoicePayment,
  line_item: invoiceLine,
  payment_intent: { customer: "customer", latest_charge: "charge", payment_method: "payment_method" },
  payment_method: { customer: "customer" },
  payout: transactions,
  price: { product: "product" },
  "radar.early_fraud_warning": payment,
  refund,
  setup_intent: { customer: "customer", payment_method: "payment_method" },
  subscription: {
    customer: "customer",
    default_payment_method: "payment_method",
    items: listOf(priced),
    latest_invoice: "invoice",
  },
  transfer: {
    balance_transaction: "balance_transaction",
    destination: "account",
    reversals: listOf(reversal),
    source_transaction: "charge",
  },
  transfer_reversal: reversal,
};
