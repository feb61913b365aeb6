import { maxOrderWindowSeconds } from "@moneyspine/contract/api";
import { formatMoney, money, subtract, sum, type Money } from "@moneyspine/money";
import type { Stripe } from "stripe";
import { minuteSeconds, unixSeconds } from "../platform/clock.ts";
import { isExactAtStripe, toStripe } from "./amounts.ts";
import { metadataFor } from "./metadata.ts";
import type { Runtime } from "./runtime.ts";

type SessionParams = Stripe.Checkout.SessionCreateParams;

export interface SessionRequest {
  attemptId: string;
  orderId: string;
  amount: Money;
  lines: { name: string; quantity: number; total: Money }[];
  successUrl: string;
  cancelUrl: string | null;
  buyer: { email: string | null; locale: string | null; providerCustomerId: string | null };
  destination: { accountId: string; feeMinor: bigint } | undefined;
  consentText: string | null;
  createInvoice: boolean;
  allowDelayed: boolean;
  /** The session must stay payable until then. It may stay longer, because the order closes it. */
  payableUntil: Date;
  now: Date;
}

/** Leaves room in the 250 characters of a product's name. */
const maxListedCharacters = 180;

/** Stripe's least is 30 minutes, counted from when the call arrives. */
const shortestLifeSeconds = 40 * minuteSeconds;

const locales = `ar bg cs da de el en en-GB es es-419 et fi fil fr fr-CA he hi-IN hr hu id it ja ko lt lv ms mt nb nl pl
  pt pt-BR ro ru sk sl sv th tr vi zh zh-HK zh-TW`.split(/\s+/);

/** Debits, transfers and vouchers, whose outcome is known only days after the buyer has left. */
const delayedMethods = [
  "acss_debit",
  "au_becs_debit",
  "bacs_debit",
  "boleto",
  "customer_balance",
  "konbini",
  "multibanco",
  "nz_bank_account",
  "oxxo",
  "sepa_debit",
  "sofort",
  "us_bank_account",
];

/** Managed Payments, on by default for new accounts, would make Stripe the merchant and refuse our parameters. */
const asOurOwnMerchant = { managed_payments: { enabled: false } };

export function paymentSessionParams(runtime: Runtime, request: SessionRequest): object {
  const { buyer, consentText, destination } = request;
  const metadata = metadataFor(runtime, { order: request.orderId, attempt: request.attemptId });
  return {
    ...asOurOwnMerchant,
    mode: "payment",
    line_items: lineItems(request),
    client_reference_id: request.orderId,
    success_url: request.successUrl,
    cancel_url: request.cancelUrl ?? undefined,
    expires_at: Math.max(
      Math.min(unixSeconds(request.payableUntil), unixSeconds(request.now) + maxOrderWindowSeconds) + 1,
      unixSeconds(request.now) + shortestLifeSeconds,
    ),
    locale: nearestLocale(buyer.locale),
    metadata,
    // A session's metadata does not reach its PaymentIntent by itself.
    payment_intent_data: {
      metadata,
      ...(destination && {
        transfer_data: { destination: destination.accountId },
        // This makes the seller the merchant, which is what lets them be in any country.
        on_behalf_of: destination.accountId,
        application_fee_amount: toStripe(money(destination.feeMinor, request.amount.currency)).amount || undefined,
      }),
    },
    ...(buyer.providerCustomerId
      ? { customer: buyer.providerCustomerId }
      : { customer_email: buyer.email ?? undefined }),
    ...(request.createInvoice && { invoice_creation: { enabled: true } }),
    ...(!request.allowDelayed && { excluded_payment_method_types: delayedMethods }),
    ...(consentText !== null && {
      consent_collection: { terms_of_service: "required" },
      custom_text: { terms_of_service_acceptance: { message: consentText } },
    }),
  } satisfies SessionParams;
}

interface BillingSessionRequest {
  sessionId: string;
  urls: { success_url: string; cancel_url?: string | undefined };
  customer: { stripeCustomerId: string | null; email: string | null };
  /** The price to subscribe to. Without one, the session saves a card. */
  price: string | undefined;
  taxRate: string | undefined;
}

export function billingSessionParams(
  runtime: Runtime,
  { sessionId, urls, customer, price, taxRate }: BillingSessionRequest,
): object {
  const metadata = metadataFor(runtime, { session: sessionId });
  const known = customer.stripeCustomerId;
  return {
    ...asOurOwnMerchant,
    ...urls,
    metadata,
    ...(known ? { customer: known } : { customer_email: customer.email ?? undefined }),
    ...(price
      ? {
          mode: "subscription",
          line_items: [{ price, quantity: 1, ...(taxRate && { tax_rates: [taxRate] }) }],
          subscription_data: { metadata },
        }
      : { mode: "setup", allowed_payment_method_types: ["card"], customer_creation: known ? undefined : "always" }),
  } satisfies SessionParams;
}

function nearestLocale(tag: string | null): string {
  const [language, ...rest] = (tag ?? "").split("-");
  const wanted = [`${language}-${rest.at(-1)?.toUpperCase()}`, language];
  return wanted.find((candidate) => candidate && locales.includes(candidate)) ?? "auto";
}

/** @example nameOfAll(lines, charged) // "2 × Mug, Poster, less 15.00 EUR of credit" */
function nameOfAll(lines: SessionRequest["lines"], charged: Money): string {
  const names = lines.slice(0, 3).map(({ name, quantity }) => (quantity > 1 ? `${quantity} × ${name}` : name));
  const more = lines.length > names.length ? ` and ${lines.length - names.length} more` : "";
  const credit = subtract(
    sum(
      lines.map((line) => line.total),
      charged.currency,
    ),
    charged,
  );
  const listed = Array.from(names.join(", ")).slice(0, maxListedCharacters).join("");
  return `${listed}${more}${credit.amountMinor > 0n ? `, less ${formatMoney(credit)} of credit` : ""}`;
}

/** The buyer's lines where Stripe can show them to the cent, and otherwise one line for the whole amount. */
function lineItems({ lines, amount }: SessionRequest): Stripe.Checkout.SessionCreateParams.LineItem[] {
  const totals = lines.map((line) => line.total);
  const itemized = totals.every(isExactAtStripe) && subtract(amount, sum(totals, amount.currency)).amountMinor === 0n;

  return (itemized ? lines : [{ name: nameOfAll(lines, amount), quantity: 1, total: amount }]).map(
    ({ name, quantity, total }) => {
      const unit = money(total.amountMinor / BigInt(quantity), total.currency);
      const divides = unit.amountMinor * BigInt(quantity) === total.amountMinor && isExactAtStripe(unit);
      const { amount: unitAmount, currency } = toStripe(divides ? unit : total);
      return {
        quantity: divides ? quantity : 1,
        price_data: {
          currency,
          unit_amount: unitAmount,
          product_data: { name: divides ? name : `${quantity} × ${name}` },
        },
      };
    },
  );
}
