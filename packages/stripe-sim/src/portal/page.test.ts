import { expect, test } from "vitest";
import { at, openBilling } from "../billing.fixture.ts";

test("the portal cancels its own customer's subscription with cancel_at", async () => {
  const { simulator, stripe, customer, subscribe } = await openBilling();
  const [own, other] = [subscribe(), simulator.subscribeDirectly({ priceId: "pro" })];
  const { url } = await stripe.billingPortal.sessions.create({ customer, return_url: "http://127.0.0.1/account" });
  const cancel = (id: string) => fetch(url, { method: "POST", body: new URLSearchParams({ cancel: id }) });
  expect(await (await fetch(url)).text()).toMatch(/Basic.*Renews.*127\.0\.0\.1\/account/s);
  expect((await cancel(other.id)).status).toBe(404);
  expect(await (await cancel(own.id)).text()).toMatch(/Ends\s+on\s+2027-02-01/);
  expect(await stripe.subscriptions.retrieve(own.id)).toMatchObject({
    cancel_at: at("2027-02-01"),
    cancel_at_period_end: false,
  });
  await expect(stripe.billingPortal.sessions.create({ customer: "cus_gone" })).rejects.toMatchObject({
    code: "resource_missing",
  });
});
