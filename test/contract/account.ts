import { randomUUID } from "node:crypto";
import { startSimulator } from "@moneyspine/stripe-sim";
import Stripe from "stripe";
import { test as base, vi } from "vitest";
import { sandboxKey } from "./sandbox-key.ts";

/** The two things that the suite needs and that the simulator makes by controls. All else goes through the SDK. */
interface Target {
  client: Stripe;
  /** An onboarded connected account, if there is one. */
  seller: string | undefined;
  /** Returns the id of a new monthly subscription, whose first invoice is paid. */
  subscribe(customer: string, card: string, price: { currency: string; amount: number }): Promise<string>;
}

function sandbox(key: string): Target {
  const client = new Stripe(key, { telemetry: false });
  return {
    client,
    seller: process.env.STRIPE_SANDBOX_SELLER || undefined,
    async subscribe(customer, card, { currency, amount }) {
      const price = await client.v1.prices.create({
        currency,
        unit_amount: amount,
        recurring: { interval: "month" },
        product_data: { name: "Contract suite" },
      });
      const items = [{ price: price.id }];
      return (await client.v1.subscriptions.create({ customer, default_payment_method: card, items })).id;
    },
  };
}

async function simulated(onCleanup: (close: () => Promise<void>) => void): Promise<Target> {
  const secretKey = "sk_test_contract";
  const simulator = await startSimulator({ secretKey });
  onCleanup(() => simulator.close());
  return {
    client: new Stripe(secretKey, { host: "127.0.0.1", port: simulator.port, protocol: "http", telemetry: false }),
    seller: simulator.createConnectedAccount({ country: "DE" }).id,
    async subscribe(customerId, _card, { currency, amount }) {
      const price = simulator.createPrice({ currency, unitAmount: amount, interval: "month" });
      return simulator.subscribeDirectly({ priceId: price.id, customerId }).id;
    },
  };
}

/** Stripe does some things a little later. The pause keeps a sandbox under its rate limit. */
export const eventually = <T>(read: () => Promise<T | null | undefined | false>) =>
  vi.waitUntil(read, { interval: 1000, timeout: 110_000 }) as Promise<T>;

export const idOf = (field: string | { id: string } | null | undefined) =>
  String(typeof field === "string" ? field : field?.id);

async function asAccount(target: Target) {
  const stripe = target.client.v1;
  const currency = String((await stripe.accounts.retrieveCurrent()).default_currency);
  // A sandbox holds other runs' objects too, and its clock is not ours.
  const metadata = { contract_run: randomUUID() };
  const since = { gte: Math.floor(Date.now() / 1000) - 60 };

  async function customerWith(testCard: string) {
    const customer = (await stripe.customers.create({ metadata })).id;
    return { customer, payment_method: (await stripe.paymentMethods.attach(testCard, { customer })).id };
  }

  /** Charges 20.00 as the core charges a saved card. No API pays a Checkout Session. */
  async function pay(testCard = "pm_card_visa", params: Partial<Stripe.PaymentIntentCreateParams> = {}) {
    const payer = await customerWith(testCard);
    const terms = { amount: 2000, currency, off_session: true, confirm: true, metadata };
    return stripe.paymentIntents.create({ ...terms, ...payer, ...params });
  }

  /** A payment's charge, once its capture is finished. */
  const captured = (payment: Stripe.PaymentIntent) =>
    eventually(async () => {
      const charge = await stripe.charges.retrieve(idOf(payment.latest_charge));
      return charge.balance_transaction !== null && charge;
    });

  const movement = (field: Parameters<typeof idOf>[0]) => stripe.balanceTransactions.retrieve(idOf(field));

  return { ...target, stripe, currency, metadata, since, customerWith, pay, captured, movement };
}

/** `account` is the sandbox of `STRIPE_SANDBOX_KEY`, or else a new simulator. */
export const test = base.extend("account", async ({}, { onCleanup }) => {
  const key = sandboxKey(process.env);
  return asAccount(key ? sandbox(key) : await simulated(onCleanup));
});
