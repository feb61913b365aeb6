import { z } from "zod";
import * as vocabulary from "../vocabulary.ts";
import { instant, minor } from "./fields.ts";
import { Address } from "./legal-details.ts";
import { TaxAmount } from "./tax.ts";

/** The part of the discount that makes the total one that Stripe can charge. A stored quote or event may lack it. */
const rounding = minor.prefault(0);

const buyerLine = {
  position: z.int(),
  sku: z.string(),
  name: z.string(),
  quantity: z.int(),
  unit_amount_minor: minor,
  subtotal_minor: minor,
  discount_minor: minor,
  rounding_minor: rounding,
  total_minor: minor,
  tax: z.object({
    amount_minor: minor,
    percent: z.string(),
    country: z.string().nullable(),
    treatment: z.enum(vocabulary.taxTreatments),
    inclusive: z.boolean(),
    liable: z.enum(vocabulary.taxLiabilities),
    /** Only on a line that was given exact amounts. */
    amounts: z.array(TaxAmount).optional(),
  }),
  service_period: z.object({ starts_at: instant, ends_at: instant }).nullable(),
};

/** A line as its buyer sees it: without the seller's and the platform's shares. */
export const BuyerLine = z.object(buyerLine).meta({ id: "BuyerLine" });

export const Line = z
  .object({
    ...buyerLine,
    kind: z.enum(vocabulary.orderKinds),
    product_version: z.int().nullable(),
    seller: z.string().nullable(),
    /** The part of the discount that the seller bears, if there is one. */
    seller_discount_minor: minor.optional(),
    legs: z.object({ tax_minor: minor, seller_minor: minor, platform_minor: minor, promotion_minor: minor }),
  })
  .meta({ id: "Line" });

const totals = {
  currency: z.string(),
  subtotal_minor: minor,
  discount_minor: minor,
  rounding_minor: rounding,
  tax_minor: minor,
  total_minor: minor,
  /** How the total is split between the wallet and the provider. */
  wallet_minor: minor,
  external_minor: minor,
};

export const Quote = z.object({ ...totals, lines: z.array(Line) }).meta({ id: "Quote" });
export const BuyerQuote = z.object({ ...totals, lines: z.array(BuyerLine) }).meta({ id: "BuyerQuote" });

export const Payment = z
  .object({
    id: z.string(),
    order_id: z.string(),
    provider: z.enum(vocabulary.providers),
    provider_charge_id: z.string(),
    currency: z.string(),
    amount_minor: minor,
    /** What really arrived of a bank transfer, less `amount_minor`. */
    corrected_minor: minor,
    /** The shortfall that the platform has accepted. */
    waived_minor: minor,
    /** Null for the payment that settled the order. */
    unapplied_reason: z.enum(vocabulary.unappliedReasons).nullable(),
    /** Due back to the buyer, and not on its way. */
    owed_minor: minor,
    paid_at: instant,
  })
  .meta({ id: "Payment" });

const standing = {
  id: z.string(),
  state: z.enum(vocabulary.orderStates),
  /** Rises with every change, so that a receiver can drop an event older than one it has seen. */
  version: z.int(),
  reference: z.string().nullable(),
  ...totals,
  promotion_code: z.string().nullable(),
  provider: z.enum(vocabulary.providers),
  paid_minor: minor,
  refunded_minor: minor,
  /** Taken back by chargebacks that have not been won. */
  disputed_minor: minor,
  expires_at: instant,
  paid_at: instant.nullable(),
  created_at: instant,
};

/** An order as events carry it. Events are kept, so this has no contact details and no links. */
export const OrderFacts = z
  .object({
    ...standing,
    customer: z.string().nullable(),
    metadata: z.record(z.string(), z.string()),
    lines: z.array(Line),
  })
  .meta({ id: "OrderFacts" });

const personal = {
  buyer: z.object({
    email: z.string().nullable(),
    country: z.string().nullable(),
    vat_id: z.string().nullable(),
    locale: z.string().nullable(),
    name: z.string().optional(),
    address: Address.optional(),
  }),
  payment_url: z.string().nullable(),
  bank_transfer: z.object({ reference: z.string(), instructions: z.string().nullable() }).nullable(),
  receipt_url: z.string().nullable(),
  /** The parts of `refunded_minor` that have not reached the buyer: on their way, and owed because a refund failed. */
  refunding_minor: minor,
  owed_minor: minor,
};

export const Order = z
  .object({
    ...OrderFacts.shape,
    ...personal,
    invoice_id: z.string().nullable(),
    consent: z.object({ text: z.string(), accepted_at: instant }).nullable(),
    payments: z.array(Payment),
    fulfilment: z
      .object({
        id: z.string(),
        event_id: z.string(),
        state: z.enum(["unsent", "pending", "delivered", "failed"]),
        /** What the shop last reported. */
        outcome: z.enum(vocabulary.fulfilmentOutcomes).nullable(),
      })
      .nullable(),
  })
  .meta({ id: "Order" });

export const BuyerOrder = z.object({ ...standing, lines: z.array(BuyerLine), ...personal }).meta({ id: "BuyerOrder" });

export const OrderHistory = z
  .object({
    states: z.array(z.object({ version: z.int(), state: z.enum(vocabulary.orderStates), at: instant })),
    payment_events: z.array(
      z.object({
        intent_id: z.string(),
        provider_reference: z.string().nullable(),
        provider_event_id: z.string().nullable(),
        type: z.enum(vocabulary.paymentEventTypes),
        result: z.enum(vocabulary.paymentEventResults),
        at: instant,
      }),
    ),
  })
  .meta({ id: "OrderHistory" });

const checkout = {
  id: z.string(),
  state: z.enum(vocabulary.checkoutStates),
  order_id: z.string().nullable(),
  expires_at: instant,
  created_at: instant,
};

export const Checkout = z.object({ ...checkout, customer: z.string(), quote: Quote }).meta({ id: "Checkout" });
export const BuyerCheckout = z.object({ ...checkout, quote: BuyerQuote }).meta({ id: "BuyerCheckout" });
