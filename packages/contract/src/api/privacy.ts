import { z } from "zod";
import { Cart } from "./carts.ts";
import { Customer } from "./customers.ts";
import type { Endpoint } from "./endpoint.ts";
import { email, instant, minor, partyParams, reason } from "./fields.ts";
import { Invoice } from "./invoices.ts";
import { Order } from "./order-shapes.ts";
import { Dispute, Refund } from "./refunds.ts";
import { Entitlement } from "./subscriptions.ts";
import { TicketFacts } from "./tickets.ts";
import { Wallet, WalletEntry } from "./wallet.ts";

/** All that is stored about one customer, as of one moment. */
export const CustomerExport = z
  .object({
    exported_at: instant,
    customer: Customer,
    orders: z.array(Order),
    refunds: z.array(Refund),
    disputes: z.array(Dispute),
    invoices: z.array(Invoice),
    tickets: z.array(TicketFacts),
    wallets: z.array(Wallet),
    wallet_entries: z.array(WalletEntry),
    wallet_adjustments: z.array(
      z.object({ id: z.string(), currency: z.string(), amount_minor: minor, reason: z.string(), at: instant }),
    ),
    subscriptions: Entitlement.shape.subscriptions,
    renewal_consents: z.array(
      z.object({ subscription_id: z.string(), text: z.string(), country: z.string().nullable(), accepted_at: instant }),
    ),
    saved_card: z.string().nullable(),
    carts: z.array(z.object({ ...Cart.shape, selection: z.unknown(), consent_text: z.string().nullable() })),
    checkouts: z.array(z.object({ id: z.string(), selection: z.unknown(), created_at: instant })),
    referral_code: z.string().nullable(),
    /** As Stripe sent them, for as long as their bodies are kept. */
    stripe_events: z.array(z.object({ id: z.string(), type: z.string(), received_at: instant, body: z.string() })),
  })
  .meta({ id: "CustomerExport" });

/** All that is stored about the orders that were placed as a guest under one email address. */
export const GuestExport = CustomerExport.pick({
  exported_at: true,
  orders: true,
  refunds: true,
  disputes: true,
  invoices: true,
  tickets: true,
  stripe_events: true,
}).meta({ id: "GuestExport" });

export const exportCustomer = {
  name: "exportCustomer",
  method: "get",
  path: "/v1/customers/{external_id}/export",
  summary: "Read all that is stored about a customer, Stripe's raw events included. This is audited.",
  access: "privacy:read",
  params: partyParams,
  response: CustomerExport,
} satisfies Endpoint;

export const eraseCustomer = {
  name: "eraseCustomer",
  method: "post",
  path: "/v1/customers/{external_id}/erasure",
  summary: "Erase who a customer is, for good. Their orders stay, under the `external_id` in the answer.",
  access: "privacy:write",
  params: partyParams,
  body: z.strictObject({ reason }),
  response: Customer,
} satisfies Endpoint;

// The address is in the body, because proxies log paths.
export const exportGuest = {
  name: "exportGuest",
  method: "post",
  path: "/v1/guests/export",
  summary: "Read all that is stored about the guest with this email address. This is audited.",
  access: "privacy:read",
  body: z.strictObject({ email }),
  response: GuestExport,
} satisfies Endpoint;

export const eraseGuest = {
  name: "eraseGuest",
  method: "post",
  path: "/v1/guests/erasure",
  summary:
    "Erase the guest with this email address, for good. Their orders stay, under the `external_id` in the answer.",
  access: "privacy:write",
  body: z.strictObject({ email, reason }),
  response: Customer,
} satisfies Endpoint;
