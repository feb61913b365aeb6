import type Stripe from "stripe";
import type { SimulatorOptions } from "./index.ts";
import { openSandbox } from "./sandbox.fixture.ts";

export const hour = 3600;
export const day = 24 * hour;

/** Unix seconds. */
export const at = (time: string) => Date.parse(time) / 1000;

/** A sandbox on 2027-01-01 with a customer and three prices. January has 31 days, so `basic` costs 100 a day. */
export async function openBilling(options: Partial<SimulatorOptions> = {}) {
  const sandbox = await openSandbox(options);
  const { simulator, stripe } = sandbox;
  simulator.createPrice({ id: "basic", productName: "Basic", unitAmount: 3100, currency: "eur", interval: "month" });
  simulator.createPrice({ id: "pro", productName: "Pro", unitAmount: 9300, currency: "eur", interval: "month" });
  simulator.createPrice({ id: "yearly", unitAmount: 30_000, currency: "eur", interval: "year" });
  const { id: customer } = await stripe.customers.create({ email: "ada@example.com" });

  const subscriptionCheckout = (params: Stripe.Checkout.SessionCreateParams = {}) =>
    sandbox.checkout({ mode: "subscription", line_items: [{ price: "basic", quantity: 1 }], ...params });
  const subscribe = (priceId = "basic") => simulator.subscribeDirectly({ priceId, customerId: customer });
  const changePrice = ({ id, items }: Stripe.Subscription, price: string, proration_behavior?: string) =>
    stripe.subscriptions.update(id, { items: [{ id: items.data[0]?.id, price }], proration_behavior });
  const advanceTo = (time: string) => simulator.advance(at(time) - simulator.now().getTime() / 1000);
  const latestInvoice = () =>
    stripe.invoices.retrieve(String(simulator.records().invoice.at(-1)?.id), { expand: ["payments"] });
  const statusOf = async ({ id }: Stripe.Subscription) => (await stripe.subscriptions.retrieve(id)).status;
  /** The types of the events that an action causes. */
  const eventsOf = async (action: () => unknown) => {
    const before = simulator.events().length;
    await action();
    return sandbox.eventTypes().slice(before);
  };
  return {
    ...sandbox,
    customer,
    subscriptionCheckout,
    subscribe,
    changePrice,
    advanceTo,
    latestInvoice,
    statusOf,
    eventsOf,
  };
}
