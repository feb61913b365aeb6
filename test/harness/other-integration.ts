import * as api from "@moneyspine/contract/api";
import { importHistory } from "@moneyspine/core";
import type Stripe from "stripe";
import { expect } from "vitest";
import type { Shop } from "./shop.ts";

/** Another app on the same Stripe account, with one seller. A sale is of 100.00 EUR, on which Stripe takes 1.75. */
export function otherIntegration({ sdk: { v1 }, stripe }: Pick<Shop, "sdk" | "stripe">) {
  const destination = stripe.createConnectedAccount({ country: "DE" }).id;

  async function charge(params: Partial<Stripe.PaymentIntentCreateParams> = {}, options?: Stripe.RequestOptions) {
    const card = {
      amount: 10_000,
      currency: "eur",
      confirm: true,
      payment_method: "pm_card_visa",
      capture_method: "automatic" as const,
    };
    const intent = await v1.paymentIntents.create({ ...card, ...params, expand: ["latest_charge"] }, options);
    const { id, transfer } = intent.latest_charge as Stripe.Charge;
    return { id, transfer: transfer as string };
  }

  return {
    destination,
    charge,
    /** A destination charge with an application fee of 10.00. */
    sell: (params: Partial<Stripe.PaymentIntentCreateParams> = {}) =>
      charge({ application_fee_amount: 1000, transfer_data: { destination }, ...params }),
    transfer: async (amount: number, params: Partial<Stripe.TransferCreateParams> = {}) =>
      (await v1.transfers.create({ amount, currency: "eur", destination, ...params })).id,
    reverse: (transfer: string, amount: number) => v1.transfers.createReversal(transfer, { amount }),
    refund: ({ id }: { id: string }, params: Stripe.RefundCreateParams = {}) =>
      v1.refunds.create({ charge: id, ...params }),
    /** A plain sale through Checkout, with 19% of tax inside its price. */
    sellWithTax: async (amount: number, method: "card" | "delayed" = "card"): Promise<{ id: string }> => {
      const rate = await v1.taxRates.create({ display_name: "VAT", percentage: 19, inclusive: true, country: "DE" });
      const price = { currency: "eur", unit_amount: amount, product_data: { name: "Course" } };
      const session = await v1.checkout.sessions.create({
        mode: "payment",
        success_url: "https://old.example.com",
        managed_payments: { enabled: false },
        line_items: [{ quantity: 1, price_data: price, tax_rates: [rate.id] }],
      });
      await stripe.pay(session.id, { method });
      if (method === "delayed") await stripe.finishDelayed(session.id, "succeeded");
      return { id: stripe.chargeOf(session.id) };
    },
  };
}

export type OtherIntegration = ReturnType<typeof otherIntegration>;

/** Imports, and expects the books to tie. Returns how many balance transactions were new. */
export async function runImport(shop: Shop, since?: Date): Promise<number> {
  const { booked, balances } = await importHistory(shop.core(), { since, actor: "cli:test" });
  expect(balances.filter(({ stripeMinor, ledgerMinor }) => stripeMinor !== ledgerMinor)).toEqual([]);
  return booked;
}

export async function listLeaks(shop: Shop) {
  const { currencies } = await shop.call(api.getLeakReport, { query: { through: "2999" } });
  return currencies.flatMap(({ leaks }) => leaks);
}
