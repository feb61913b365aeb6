import { returnUrls, sessionOf, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";

/** Publishes a plan, and maps a Stripe price to it. */
export async function offer(
  shop: Shop,
  sku: string,
  unitAmount: number,
  interval: "month" | "year" = "month",
): Promise<string> {
  await shop.plan(sku, unitAmount, { grace_days: 5 });
  const { id } = shop.stripe.createPrice({ id: `price_${sku}`, unitAmount, currency: "eur", interval });
  await shop.call(api.mapStripePrice, { params: { id }, body: { plan: sku } });
  return id;
}

export const start = (shop: Shop, price: string, customer = "buyer") =>
  shop.call(api.subscribe, { params: { external_id: customer }, body: { price, ...returnUrls } });

export const pageOf = ({ url }: { url: string | null }) => sessionOf({ payment_url: url });

export async function subscribe(shop: Shop, price: string, customer?: string) {
  await shop.stripe.pay(pageOf(await start(shop, price, customer)));
  const made = shop.stripe.records().subscription.at(-1);
  return { id: String(made?.id), payer: made?.customer as string };
}

/** A subscriber who paid 119.00 for a year, with 19% VAT, and can move to 11.90 a month. */
export async function yearlySubscriber(shop: Shop) {
  const [yearly, monthly] = [await offer(shop, "yearly", 11_900, "year"), await offer(shop, "monthly", 1190)];
  const page = pageOf(await start(shop, yearly));
  const payer = String(shop.stripe.records().customer[0]?.id);
  shop.stripe.setTax(payer, { percentage: 19, country: "DE", inclusive: true });
  await shop.stripe.pay(page);
  await shop.stripe.deliver();
  const order = await shop.read({ id: String((await shop.call(api.listOrders)).data[0]?.id) });
  return { order, payer, monthly, goMonthly: () => start(shop, monthly) };
}

/** Saves the buyer's card, and returns their Stripe customer. */
export async function saveCard(shop: Shop): Promise<string> {
  await shop.stripe.pay(pageOf(await shop.call(api.saveCard, { params: { external_id: "buyer" }, body: returnUrls })));
  await shop.stripe.deliver();
  return String(shop.stripe.records().customer.at(-1)?.id);
}

export const allowCharging = (shop: Shop, on = true) =>
  shop.call(api.configureProvider, { body: { unattended_charging: on, return_url: returnUrls.success_url } });
