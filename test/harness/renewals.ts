import * as api from "@moneyspine/contract/api";
import { returnUrls, sessionOf, type Shop } from "./shop.ts";

/** Has the buyer pay 900 for 30 days of a plan that then renews by their saved card. Returns their Stripe customer. */
export async function renewByCard(shop: Shop): Promise<string> {
  const params = { external_id: "buyer" };
  const { url } = await shop.call(api.saveCard, { params, body: returnUrls });
  await shop.stripe.pay(sessionOf({ payment_url: url }));
  await shop.stripe.deliver();
  await shop.call(api.testProvider, { body: { customer: "buyer" } });
  await shop.call(api.configureProvider, { body: { unattended_charging: true, return_url: returnUrls.success_url } });
  await shop.plan("basic", 900);
  await shop.buy({ lines: [{ sku: "basic" }] });
  const id = String((await shop.entitlement()).subscriptions[0]?.id);
  await shop.call(api.setAutoRenewal, {
    params: { id },
    body: { method: "card", currency: "EUR", consent_text: "Yes" },
  });
  return String((await shop.call(api.getCustomer, { params })).stripe_customer_id);
}
