import { listen } from "@moneyspine/core";
import { startSimulator, type SimulatorOptions } from "@moneyspine/stripe-sim";
import Stripe from "stripe";
import { onTestFinished } from "vitest";
import type { System } from "./system.ts";

/** A server on loopback that ends with the test. Returns its address. */
export async function serve(answer: (request: Request) => Response | Promise<Response>): Promise<string> {
  const server = await listen(answer, { host: "127.0.0.1", port: 0 });
  onTestFinished(() => server.close());
  return server.url;
}

/** Another Stripe account, which ends with the test. */
export async function startOtherStripe(options: SimulatorOptions) {
  const stripe = await startSimulator(options);
  onTestFinished(() => stripe.close());
  return stripe;
}

/** One of the shop's own services. It keeps what it is sent, and answers with `status`. */
export async function startReceiver() {
  const receiver = { status: 204, received: [] as { headers: Record<string, string>; body: string }[] };
  const url = await serve(async (request) => {
    receiver.received.push({ headers: Object.fromEntries(request.headers), body: await request.text() });
    return new Response(null, { status: receiver.status, headers: { location: "/elsewhere" } });
  });
  return Object.assign(receiver, { url });
}

/** The SDK, as another app on the same Stripe account would use it. */
const stripeSdk = ({ environment, stripe }: System) =>
  new Stripe(environment.STRIPE_SECRET_KEY, {
    host: "127.0.0.1",
    port: stripe.port,
    protocol: "http",
    telemetry: false,
  });

/** Another app takes a payment on the shop's Stripe account. Returns its charge. */
export async function sellElsewhere(system: System, amount: number): Promise<string> {
  const price = { currency: "eur", unit_amount: amount, product_data: { name: "Elsewhere" } };
  const session = await stripeSdk(system).v1.checkout.sessions.create({
    mode: "payment",
    managed_payments: { enabled: false },
    success_url: "https://other.example.com",
    line_items: [{ quantity: 1, price_data: price }],
  });
  await system.stripe.pay(session.id);
  return system.stripe.chargeOf(session.id);
}
