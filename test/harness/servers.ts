import { listen } from "@moneyspine/core";
import { startSimulator, type SimulatorOptions } from "@moneyspine/stripe-sim";
import { onTestFinished } from "vitest";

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
