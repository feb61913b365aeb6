import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { find, linked, type World } from "../world/world.ts";
import type { LineParams, SessionParams } from "./params.ts";

/** What Stripe decides for itself when it is the merchant of record. */
const reserved = [
  "adaptive_pricing",
  "allowed_payment_method_types",
  "custom_text",
  "excluded_payment_method_types",
  "invoice_creation",
] as const;

const reservedOfPayment = [
  "application_fee_amount",
  "on_behalf_of",
  "receipt_email",
  "setup_future_usage",
  "transfer_data",
  "transfer_group",
] as const;

/** The session's `managed_payments`. Refuses a session that is to be managed and cannot be. */
export function managedPayments(world: World, params: SessionParams): Stripe.Checkout.Session.ManagedPayments {
  const enabled = params.managed_payments?.enabled ?? world.state.settings.managedPayments;
  if (enabled) assertManageable(world, params);
  return { enabled };
}

function assertManageable(world: World, params: SessionParams): void {
  const product = params.managed_payments?.enabled
    ? "Managed Payments"
    : "Managed Payments, which is enabled by default on your account";
  const optOut = "pass managed_payments[enabled]=false to disable it for this request.";
  if (params.mode === "setup") {
    const message = `Invalid mode: setup. ${product}, only supports mode: subscription or mode: payment. Use one of those, or ${optOut}`;
    throw invalid(message, "mode");
  }
  const [name] = [
    ...reserved.filter((key) => params[key] !== undefined),
    ...reservedOfPayment
      .filter((key) => params.payment_intent_data?.[key] !== undefined)
      .map((key) => `payment_intent_data[${key}]`),
  ];
  if (name) throw invalid(`${name} cannot be used with ${product}. Remove ${name}, or ${optOut}`, name);

  const index = params.line_items?.findIndex((line) => !taxCodeOf(world, line)) ?? -1;
  if (index < 0) return;
  const line = `line_items[${index}]`;
  const message = `Invalid ${line}: the product tax code is missing. Product tax code is required for ${product}. Set one, or ${optOut}`;
  throw invalid(message, line);
}

function taxCodeOf(world: World, line: LineParams): unknown {
  const price = line.price ? find(world, "price", line.price) : undefined;
  return price ? linked(world, "product", price.product).tax_code : line.price_data?.product_data.tax_code;
}
