import { setTimeout } from "node:timers/promises";
import { patient } from "@harness/patient.ts";
import { startReceiver } from "@harness/servers.ts";
import { item, returnUrls, sessionOf, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { onTestFinished } from "vitest";

export type Trade = Awaited<ReturnType<typeof startTrade>>;

export const refundMinor = 300;
const buyersPerStage = 3;

/**
 * Buyers who each order, pay and get a part back, while Stripe keeps delivering. Nobody visits the return page, so
 * only events and jobs settle an order. Some have paid and some are on the payment page when this returns.
 */
export async function startTrade(shop: Shop) {
  const ending = new AbortController();
  const pause = () => setTimeout(200, undefined, { signal: ending.signal });
  const orders: { id: string; priceMinor: number }[] = [];
  const deliveries: { eventId: string; status: number }[] = [];
  const rounds = new Set<Promise<unknown>>();
  const failures: unknown[] = [];
  let [buyers, underWay] = [0, 0];

  const call = patient(shop.call, ending.signal);

  async function checkOut() {
    const priceMinor = 1000 + ++buyers;
    const body = { customer: `buyer-${buyers}`, currency: "EUR", lines: [item(priceMinor)] };
    const { id } = await call(api.createOrder, { body });
    orders.push({ id, priceMinor });
    return { id, session: sessionOf(await call(api.payOrder, { params: { id }, body: returnUrls })) };
  }

  async function pay({ id, session }: { id: string; session: string }) {
    await shop.stripe.pay(session);
    while ((await call(api.getOrder, { params: { id } })).state === "pending") await pause();
    return id;
  }

  const refund = (id: string) =>
    call(api.refundOrder, { params: { id }, body: { currency: "EUR", amount_minor: refundMinor } });

  function follow(journey: Promise<unknown>): void {
    underWay++;
    void journey.catch((error: unknown) => failures.push(error)).finally(() => underWay--);
  }

  function deliver() {
    const round = shop.stripe.deliver({ order: "shuffle", concurrent: true }).then((sent) => {
      deliveries.push(...sent);
      rounds.delete(round);
    });
    rounds.add(round);
    return round;
  }

  const receiver = await startReceiver();
  await call(api.createWebhookEndpoint, { body: { url: receiver.url, event_types: ["order.paid"] } });
  const courier = setInterval(() => void deliver(), 300);
  onTestFinished(() => {
    clearInterval(courier);
    ending.abort();
  });
  const paid = await Promise.all(times(buyersPerStage, () => checkOut().then(pay)));
  const paying = await Promise.all(times(buyersPerStage, checkOut));

  return {
    orders,
    deliveries,
    receiver,
    failures,
    underWay: () => underWay + rounds.size,
    refusedDeliveries: () => deliveries.filter(({ status }) => status !== 200).length,

    refundThosePaid: () => paid.forEach((id) => follow(refund(id))),
    letThoseOnThePagePay: () => paying.forEach((page) => follow(pay(page).then(refund))),
    admitNewcomers: () => void times(buyersPerStage, () => follow(checkOut().then(pay).then(refund))),

    /** Resolves once Stripe has made a fresh try of every pending event. */
    async redeliver(): Promise<void> {
      await Promise.all(rounds);
      void deliver();
      await Promise.all(rounds);
    },
  };
}
