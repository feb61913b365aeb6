import type Stripe from "stripe";
import { newId } from "../world/random.ts";
import { insert, type World } from "../world/world.ts";

export interface Payer {
  method: "card" | "delayed";
  email: string | null;
  /** The id of a saved card. Any other method is an id with no object. */
  card?: string;
}

export function createCharge(
  world: World,
  intent: Stripe.PaymentIntent,
  { method, email, card }: Payer,
): Stripe.Charge {
  // Stripe marks payments by anything but a card with their own prefix.
  const charge = blankCharge(world, newId(world, method === "card" ? "ch" : "py"), intent);
  return insert(world, "charge", {
    ...charge,
    application: intent.application,
    application_fee_amount: intent.application_fee_amount,
    billing_details: { ...charge.billing_details, email },
    customer: intent.customer,
    description: intent.description,
    metadata: { ...intent.metadata },
    on_behalf_of: intent.on_behalf_of,
    payment_intent: intent.id,
    payment_method: card ?? newId(world, "pm"),
    payment_method_details: method === "card" ? cardDetails(intent.amount) : debitDetails(),
    radar_options: {},
    receipt_email: intent.receipt_email,
    transfer_data: intent.transfer_data
      ? { amount: intent.transfer_data.amount ?? null, destination: intent.transfer_data.destination }
      : null,
    transfer_group: intent.transfer_group,
  });
}

export function blankCharge(
  world: World,
  id: string,
  { amount, currency }: Pick<Stripe.Charge, "amount" | "currency">,
): Stripe.Charge {
  return {
    id,
    object: "charge",
    amount,
    amount_captured: 0,
    amount_refunded: 0,
    application: null,
    application_fee: null,
    application_fee_amount: null,
    balance_transaction: null,
    billing_details: {
      address: { city: null, country: null, line1: null, line2: null, postal_code: null, state: null },
      email: null,
      name: null,
      phone: null,
      tax_id: null,
    },
    calculated_statement_descriptor: null,
    captured: false,
    created: world.now,
    currency,
    customer: null,
    description: null,
    disputed: false,
    failure_balance_transaction: null,
    failure_code: null,
    failure_message: null,
    fraud_details: {},
    livemode: world.livemode,
    metadata: {},
    on_behalf_of: null,
    outcome: null,
    paid: false,
    payment_intent: null,
    payment_method: null,
    payment_method_details: null,
    receipt_email: null,
    receipt_number: null,
    receipt_url: null,
    refunded: false,
    review: null,
    shipping: null,
    source: null,
    source_transfer: null,
    statement_descriptor: null,
    statement_descriptor_suffix: null,
    status: "pending",
    transfer_data: null,
    transfer_group: null,
  };
}

function cardDetails(amount: number): Stripe.Charge.PaymentMethodDetails {
  return {
    type: "card",
    card: {
      amount_authorized: amount,
      authorization_code: null,
      brand: "visa",
      checks: null,
      country: "DE",
      electronic_commerce_indicator: null,
      exp_month: 12,
      exp_year: 2099,
      funding: "credit",
      installments: null,
      last4: "4242",
      mandate: null,
      network: "visa",
      network_transaction_id: null,
      regulated_status: null,
      three_d_secure: null,
      transaction_link_id: null,
      wallet: null,
    },
  };
}

function debitDetails(): Stripe.Charge.PaymentMethodDetails {
  return {
    type: "sepa_debit",
    sepa_debit: { bank_code: null, branch_code: null, country: "DE", fingerprint: null, last4: "3000", mandate: null },
  };
}

/** The application fee, which Stripe caps at the charge. */
export const feeOn = (charge: Stripe.Charge) => Math.min(charge.application_fee_amount ?? 0, charge.amount);
