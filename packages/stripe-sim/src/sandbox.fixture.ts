import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import Stripe from "stripe";
import { onTestFinished } from "vitest";
import { startSimulator, type PayOptions, type SimulatorOptions } from "./index.ts";

export const secretKey = "sk_test_example";
export const webhookSecret = "whsec_example";
export const startedAt = Date.UTC(2027, 0, 1) / 1000;

export function line(amount: number, currency = "eur", name = "Poster") {
  return { quantity: 1, price_data: { currency, unit_amount: amount, product_data: { name } } };
}

export function connect(port: number, key = secretKey): Stripe {
  return new Stripe(key, { host: "127.0.0.1", port, protocol: "http", telemetry: false, maxNetworkRetries: 0 });
}

/** A simulator whose clock stands still and whose webhooks wait, with the SDK pointed at it. */
export async function openSandbox(options: Partial<SimulatorOptions> = {}) {
  const now = () => new Date(startedAt * 1000);
  const simulator = await startSimulator({ secretKey, now, autoDeliver: false, ...options });
  onTestFinished(() => simulator.close());
  const client = connect(simulator.port, options.secretKey);
  const checkout = (params: Stripe.Checkout.SessionCreateParams = {}, idempotencyKey?: string) =>
    client.v1.checkout.sessions.create(
      {
        mode: "payment",
        success_url: "http://127.0.0.1/thanks",
        line_items: [line(2000)],
        managed_payments: { enabled: false },
        ...params,
      },
      { idempotencyKey },
    );
  const eventTypes = () => simulator.events().map(({ type }) => type);
  /** Pays a new session, and returns the charge's id. */
  const sell = async (params?: Stripe.Checkout.SessionCreateParams, how?: PayOptions) =>
    simulator.chargeOf((await simulator.pay((await checkout(params)).id, how)).id);
  /** The platform's balance transactions as `[type, net]`, oldest first. */
  const movements = () => simulator.records().balance_transaction.map(({ type, net }) => [type, net]);
  return { simulator, client, stripe: client.v1, checkout, eventTypes, sell, movements };
}

/** A webhook endpoint that keeps what it is sent and answers with its current `status`. */
export async function openReceiver() {
  const received: { body: string; signature: string }[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      received.push({ body, signature: String(request.headers["stripe-signature"]) });
      response.writeHead(receiver.status, { Location: "/elsewhere" }).end("noted");
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/webhooks`;
  const receiver = { status: 200, received, endpoint: { url, secret: webhookSecret } };
  return receiver;
}
