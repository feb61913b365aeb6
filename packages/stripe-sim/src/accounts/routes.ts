import type Stripe from "stripe";
import { noParams, route } from "../api/route.ts";
import { settlementCurrency } from "../balance/currencies.ts";

export const accountRoutes = [
  route({
    method: "GET",
    path: "/v1/account",
    params: noParams,
    returns: null,
    run: ({ state }): Stripe.Account => ({
      id: state.accountId,
      object: "account",
      capabilities: { card_payments: "active", sepa_debit_payments: "active", transfers: "active" },
      charges_enabled: true,
      country: "DE",
      default_currency: settlementCurrency,
      details_submitted: true,
      email: "owner@example.com",
      payouts_enabled: true,
      type: "standard",
    }),
  }),
];
