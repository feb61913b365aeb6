import { buyer, choices, shopUrl, type Order } from "./buyer.ts";
import { goTo } from "./dom.ts";

/** Both ways back lead to the order, whose state is then read from Moneyspine. */
export async function pay(order: Order): Promise<void> {
  const back = shopUrl(`?order=${order.id}`);
  await goTo((await buyer.continueToPayment(order, { success_url: back, cancel_url: back })).url);
}

/** A buyer who left the payment page and clicks again means the same order, so that stock is not held twice. */
async function unpaidOrder(isSame: (order: Order) => boolean): Promise<Order | undefined> {
  const { currency, buyer: visitor } = choices();
  const { data } = await buyer.listOrders({ query: { state: "pending" } });
  return data.find(
    (order) =>
      order.currency === currency &&
      order.buyer.country === visitor.country &&
      Date.parse(order.expires_at) > Date.now() &&
      isSame(order),
  );
}

export async function buy(sku: string): Promise<void> {
  const unpaid = await unpaidOrder(({ lines }) => lines.length === 1 && lines[0]?.sku === sku);
  if (unpaid) return pay(unpaid);
  const checkout = await buyer.openCheckout({ body: { ...choices(), lines: [{ sku }] } });
  return pay(await buyer.confirmCheckout({ body: { checkout_id: checkout.id } }));
}

export async function topUp(amountMinor: number): Promise<void> {
  const unpaid = await unpaidOrder((order) => order.lines[0]?.sku === "top_up" && order.total_minor === amountMinor);
  return pay(unpaid ?? (await buyer.createTopUp({ body: { ...choices(), amount_minor: amountMinor } })));
}
