import type Stripe from "stripe";
import { fundsOf } from "../balance/funds.ts";
import { topUp } from "../balance/transactions.ts";
import { chargeOf, pay } from "../checkout/controls.ts";
import { createSession } from "../checkout/create.ts";
import { beginAttempt, succeed } from "../payment-intents/attempt.ts";
import { createPaymentIntent } from "../payment-intents/create.ts";
import { createTransfer } from "../transfers/create.ts";
import { newId } from "../world/random.ts";
import { get, linked, type World } from "../world/world.ts";
import { between, pick, roll, type History } from "./history.ts";

export interface Sale {
  amount: number;
  currency: string;
  seller: Stripe.Account;
  /** Covers Stripe's fee, even once half of the sale is refunded. */
  commission: number;
}

const topUpAmount = 100_000;

export function drawSale(world: World, history: History): Sale {
  const amount = 1500 + Math.floor(roll(world, history) ** 3 * 30_000);
  return {
    amount,
    currency: roll(world, history) < 0.1 ? "usd" : "eur",
    seller: pick(world, history, history.sellers),
    commission: Math.round((amount * between(world, history, 10, 20)) / 100),
  };
}

type Routing = Partial<Pick<Stripe.PaymentIntent, "application_fee_amount" | "transfer_data" | "transfer_group">>;

export function chargeCard(world: World, { amount, currency }: Sale, routing: Routing = {}): Stripe.Charge {
  const terms = { amount, currency, customer: null, payment_method_types: ["card"], ...routing };
  const intent = createPaymentIntent(world, { ...terms, capture_method: "automatic" });
  const attempt = beginAttempt(world, intent, { method: "card", email: null });
  succeed(world, attempt);
  return attempt.charge;
}

export function chargeForSeller(world: World, sale: Sale): Stripe.Charge {
  const transfer_data = { destination: sale.seller.id };
  return chargeCard(world, sale, { application_fee_amount: sale.commission, transfer_data });
}

export function chargeInGroup(world: World, sale: Sale): Stripe.Charge {
  return chargeCard(world, sale, { transfer_group: newId(world, "order") });
}

export function chargeInCheckout(world: World, { amount, currency }: Sale, taxRateId: string): Stripe.Charge {
  const price_data = { currency, unit_amount: amount, product_data: { name: "Poster" } };
  const { id } = createSession(world, {
    mode: "payment",
    success_url: "https://example.com/thanks",
    line_items: [{ quantity: 1, price_data, tax_rates: [taxRateId] }],
    managed_payments: { enabled: false },
    payment_intent_data: { capture_method: "automatic" },
  });
  pay(world, id);
  return get(world, "charge", chargeOf(world, id));
}

/** A part of a charge, at the rate at which the charge settled. */
export function settledPart(world: World, charge: Stripe.Charge, part: number) {
  const { amount, currency } = linked(world, "balance_transaction", charge.balance_transaction);
  return { amount: Math.round((amount * part) / charge.amount), currency };
}

/** Tops the balance up first if it is short. */
export function transferFromBalance(world: World, params: Parameters<typeof createTransfer>[1]): Stripe.Transfer {
  const shortfall = params.amount - (fundsOf(world).get(params.currency)?.available ?? 0);
  if (shortfall > 0) topUp(world, shortfall + topUpAmount, params.currency);
  return createTransfer(world, params);
}

export function transferInGroup(world: World, charge: Stripe.Charge, seller: Stripe.Account, part: number) {
  const tie = { destination: seller.id, transfer_group: String(charge.transfer_group) };
  return transferFromBalance(world, { ...settledPart(world, charge, part), ...tie });
}
