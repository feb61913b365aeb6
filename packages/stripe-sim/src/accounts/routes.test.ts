import { expect, test } from "vitest";
import { openReceiver, openSandbox } from "../sandbox.fixture.ts";

test("a seller onboards through a link that works once and for five minutes", async () => {
  const { simulator, stripe } = await openSandbox({ accounts: "v1" });
  const { id } = await stripe.accounts.create({
    country: "GB",
    capabilities: { transfers: { requested: true } },
    controller: {
      fees: { payer: "application" },
      losses: { payments: "application" },
      stripe_dashboard: { type: "express" },
    },
  });
  const urls = { refresh_url: "http://127.0.0.1/again", return_url: "http://127.0.0.1/back" };
  const newLink = async () =>
    (await stripe.accountLinks.create({ account: id, type: "account_onboarding", ...urls })).url;
  const visit = async (url: string, method = "GET") =>
    (await fetch(url, { method, redirect: "manual" })).headers.get("Location");
  await expect(stripe.accounts.createLoginLink(id)).rejects.toThrow("onboarding");

  const stale = await newLink();
  await simulator.advance(300);
  expect(await visit(stale)).toBe(urls.refresh_url);
  const link = await newLink();
  expect(await (await fetch(link)).text()).toContain("Finish onboarding");
  expect(await visit(link)).toBe(urls.refresh_url);
  expect(await visit(link, "POST")).toBe(urls.return_url);

  const account = await stripe.accounts.retrieve(id);
  expect(account).toMatchObject({ default_currency: "gbp", payouts_enabled: true });
  expect(account.capabilities).toEqual({ transfers: "active" });
  expect((await fetch((await stripe.accounts.createLoginLink(id)).url)).status).toBe(200);
});

test("a connected account's events go only to a Connect endpoint, and its payouts are its own", async () => {
  const { simulator, stripe } = await openSandbox();
  const [platform, connect] = [await openReceiver(), await openReceiver()];
  const { id } = simulator.createConnectedAccount({ country: "FR" });
  simulator.setEndpoint(platform.endpoint);
  simulator.restrict(id);
  expect(simulator.pending()).toEqual([]);

  simulator.setEndpoint({ ...connect.endpoint, connect: true });
  simulator.onboard(id);
  simulator.adjustConnectedBalance(id, 700);
  const payout = simulator.finishPayout(simulator.payOut(id).id, "failed");
  await stripe.customers.create();
  await simulator.deliver();
  expect(simulator.pending()).toEqual([]);
  expect(platform.received).toHaveLength(1);
  expect(JSON.parse(String(connect.received.at(-1)?.body))).toMatchObject({ type: "payout.failed", account: id });
  expect((await stripe.events.list()).data).toMatchObject([{ type: "customer.created" }]);

  expect(await stripe.payouts.retrieve(payout.id, {}, { stripeAccount: id })).toEqual(payout);
  await expect(stripe.payouts.retrieve(payout.id)).rejects.toMatchObject({ statusCode: 404 });
  await expect(stripe.payouts.list({}, { stripeAccount: "acct_none" })).rejects.toMatchObject({ statusCode: 403 });
  expect(simulator.connectedBalance(id)).toEqual({ eur: 700 });
});
