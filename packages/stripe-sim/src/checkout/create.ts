import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { assertBillableIn } from "../customers/balance.ts";
import { liveCustomer } from "../customers/delete.ts";
import { createSetupIntent } from "../setup-intents/lifecycle.ts";
import { assertRoutable } from "../transfers/destination.ts";
import { newId } from "../world/random.ts";
import { daySeconds, insert, minuteSeconds, schedule, type World } from "../world/world.ts";
import { assertConsistent } from "./consistency.ts";
import { toLineItems } from "./lines.ts";
import { managedPayments } from "./managed-payments.ts";
import type { SessionParams } from "./params.ts";

/** The account has two ways to pay, and one stands for every delayed method. */
export const methodTypes = { card: "card", delayed: "sepa_debit" } as const;

export function createSession(world: World, params: SessionParams): Stripe.Checkout.Session {
  assertConsistent(params);
  const customer = params.customer ? liveCustomer(world, params.customer, "customer") : undefined;
  const lineItems = toLineItems(world, params);
  const sum = (field: "amount_subtotal" | "amount_tax" | "amount_total") =>
    lineItems.reduce((total, line) => total + line[field], 0);
  assertRoutable(world, params.payment_intent_data ?? {}, sum("amount_total"));
  const managed = managedPayments(world, params);
  const amount = params.mode === "setup" ? null : sum("amount_total");
  const currency = lineItems[0]?.currency ?? params.currency ?? null;
  if (customer && params.mode === "subscription") assertBillableIn(world, customer, String(currency));
  const expiresAt = expiry(world, params.expires_at);
  const offered = offeredMethods(params);

  const id = newId(world, world.livemode ? "cs_live" : "cs_test");
  world.state.sessionDetails[id] = {
    lineItems,
    taxRates: params.line_items?.map((line) => line.tax_rates ?? []),
    paymentIntentData: params.payment_intent_data ?? {},
    subscriptionData: params.subscription_data,
  };
  schedule(world, { at: expiresAt, name: "expire_session", subject: id });
  const setupIntent =
    params.mode === "setup"
      ? createSetupIntent(world, { ...params.setup_intent_data, customer: params.customer })
      : undefined;
  return insert(world, "checkout.session", {
    id,
    object: "checkout.session",
    ...unusedFeatures(),
    adaptive_pricing: params.adaptive_pricing ?? { enabled: false },
    allowed_payment_method_types: params.allowed_payment_method_types ?? null,
    amount_subtotal: amount && sum("amount_subtotal"),
    amount_total: amount,
    cancel_url: params.cancel_url ?? null,
    client_reference_id: params.client_reference_id ?? null,
    consent: null,
    consent_collection: params.consent_collection
      ? { payment_method_reuse_agreement: null, promotions: null, ...params.consent_collection }
      : null,
    created: world.now,
    currency,
    custom_text: {
      after_submit: null,
      shipping_address: null,
      submit: null,
      terms_of_service_acceptance: null,
      ...params.custom_text,
    },
    customer: params.customer ?? null,
    customer_creation: customer
      ? null
      : (params.customer_creation ?? (params.mode === "subscription" ? "always" : "if_required")),
    customer_details: null,
    customer_email: params.customer_email ?? null,
    excluded_payment_method_types: params.excluded_payment_method_types,
    expires_at: expiresAt,
    invoice: null,
    invoice_creation: params.mode === "payment" ? invoiceCreation(params) : null,
    livemode: world.livemode,
    locale: params.locale ?? null,
    managed_payments: managed,
    metadata: params.metadata ?? {},
    mode: params.mode,
    payment_intent: null,
    payment_method_types: offered,
    payment_status: amount ? "unpaid" : "no_payment_required",
    setup_intent: setupIntent?.id ?? null,
    status: "open",
    success_url: params.success_url,
    total_details: { amount_discount: 0, amount_shipping: 0, amount_tax: sum("amount_tax") },
    ui_mode: "hosted_page",
    url: `${world.origin}/c/pay/${id}`,
  });
}

function expiry({ now }: World, expiresAt = now + daySeconds): number {
  if (expiresAt < now + 30 * minuteSeconds || expiresAt > now + daySeconds) {
    const message =
      "The `expires_at` timestamp must be between 30 minutes and 24 hours from Checkout Session creation.";
    throw invalid(message, "expires_at");
  }
  return expiresAt;
}

function offeredMethods(params: SessionParams): string[] {
  const { allowed_payment_method_types: allowed, excluded_payment_method_types: excluded } = params;
  // Only cards can be saved here.
  const saves = params.mode !== "payment" || params.payment_intent_data?.setup_future_usage;
  const offered = (saves ? [methodTypes.card] : Object.values(methodTypes)).filter(
    (type) => (allowed?.includes(type) ?? true) && !excluded?.includes(type),
  );
  if (offered.length === 0) throw invalid("No valid payment method types for this Checkout Session.");
  return offered;
}

function invoiceCreation({ invoice_creation: wanted }: SessionParams): Stripe.Checkout.Session.InvoiceCreation {
  return {
    enabled: wanted?.enabled ?? false,
    invoice_data: {
      account_tax_ids: null,
      custom_fields: null,
      description: null,
      footer: null,
      issuer: null,
      metadata: {},
      rendering_options: null,
      ...wanted?.invoice_data,
    },
  };
}

function unusedFeatures() {
  return {
    after_expiration: null,
    allow_promotion_codes: null,
    automatic_tax: { enabled: false, liability: null, provider: null, status: null },
    billing_address_collection: null,
    client_secret: null,
    collected_information: null,
    currency_conversion: null,
    custom_fields: [],
    customer_account: null,
    discounts: [],
    integration_identifier: null,
    origin_context: null,
    payment_link: null,
    payment_method_collection: null,
    payment_method_configuration_details: null,
    payment_method_options: {},
    permissions: null,
    recovered_from: null,
    saved_payment_method_options: null,
    shipping_address_collection: null,
    shipping_cost: null,
    shipping_options: [],
    submit_type: null,
    subscription: null,
    wallet_options: null,
  };
}
