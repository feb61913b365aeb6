import type Stripe from "stripe";
import { expect, test } from "vitest";
import { openSandbox } from "../sandbox.fixture.ts";
import { daySeconds } from "../world/world.ts";

const recipient = { capabilities: { stripe_balance: { stripe_transfers: { requested: true } } } };
const merchant = { capabilities: { card_payments: { requested: true } } };
const seller = {
  configuration: { recipient },
  contact_email: "ada@example.com",
  dashboard: "express",
  defaults: { responsibilities: { fees_collector: "application", losses_collector: "application" } },
  identity: { country: "fr" },
} satisfies Stripe.V2.Core.AccountCreateParams;
const urls = { refresh_url: "http://127.0.0.1/again", return_url: "http://127.0.0.1/back" };
const onboarding = { type: "account_onboarding", account_onboarding: urls };

test("a new platform is refused v1 accounts, and one with v2 blocked is refused v2's", async () => {
  const { simulator, client, stripe } = await openSandbox();
  await expect(stripe.accounts.create()).rejects.toMatchObject({
    statusCode: 400,
    code: undefined,
    message: expect.stringContaining("POST /v2/core/accounts"),
  });

  simulator.configure({ accounts: "v1" });
  const { id } = await stripe.accounts.create();
  const blocked = { statusCode: 400, code: "accounts_v2_access_blocked" };
  await expect(client.v2.core.accounts.create(seller)).rejects.toMatchObject(blocked);
  await expect(client.v2.core.accounts.retrieve(id)).rejects.toMatchObject(blocked);
  await expect(client.v2.core.accountLinks.create({ account: id, use_case: onboarding })).rejects.toMatchObject(
    blocked,
  );
});

test("a v2 account onboards by a v2 link, and is then read and paid through v1", async () => {
  const { simulator, client, stripe } = await openSandbox();
  const { accounts, accountLinks } = client.v2.core;
  const account = await accounts.create({ ...seller, display_name: "Ada", metadata: { seller: "ada" } });
  const { id } = account;
  const transfers = async () =>
    (await accounts.retrieve(id, { include: ["configuration.recipient"] })).configuration?.recipient?.capabilities
      ?.stripe_balance?.stripe_transfers?.status;
  expect(account).toMatchObject({ applied_configurations: ["recipient"], created: "2027-01-01T00:00:00.000Z" });
  expect(account.configuration).toBeUndefined();
  expect(await transfers()).toBe("restricted");

  const { url } = await accountLinks.create({ account: id, use_case: onboarding });
  expect((await fetch(url, { method: "POST", redirect: "manual" })).headers.get("Location")).toBe(urls.return_url);

  expect(await transfers()).toBe("active");
  expect(simulator.events()).toMatchObject([{ type: "account.updated", account: id }]);
  expect((await stripe.accounts.list()).data).toMatchObject([
    { id, country: "FR", capabilities: { transfers: "active" }, metadata: { seller: "ada" } },
  ]);
  simulator.topUp(500);
  await stripe.transfers.create({ amount: 500, currency: "eur", destination: id });
  await stripe.accounts.createLoginLink(id);
  await stripe.accountLinks.create({ account: id, type: "account_onboarding", ...urls });
  simulator.restrict(id);
  expect(await accounts.retrieve(id, { include: ["requirements", "defaults", "identity"] })).toMatchObject({
    defaults: { currency: "eur", responsibilities: { requirements_collector: "stripe" } },
    identity: { country: "FR" },
    requirements: { summary: { minimum_deadline: { status: "past_due" } } },
  });
});

test.for<[Stripe.V2.Core.AccountCreateParams, string]>([
  [{ contact_email: undefined }, "invalid_fields"],
  [{ dashboard: undefined }, "invalid_fields"],
  [{ defaults: undefined }, "invalid_fields"],
  [{ contact_phone: "+33100000000" }, "invalid_fields"],
  [{ identity: undefined }, "identity_country_required"],
  [{ identity: { country: "US" } }, "capability_not_available_without_other_capability"],
  [
    { defaults: { responsibilities: { fees_collector: "stripe", losses_collector: "stripe" } } },
    "account_controller_express_dash_without_application_losses_or_fees",
  ],
])("an account with %o is refused as %s", async ([change, code]) => {
  const { client } = await openSandbox();
  await expect(client.v2.core.accounts.create({ ...seller, ...change })).rejects.toMatchObject({
    statusCode: 400,
    code,
  });
});

test("a v2 key keeps a success for 30 days, and never a failure", async () => {
  const { simulator, client } = await openSandbox({ accounts: "v1" });
  const create = (fields = {}) => client.v2.core.accounts.create({ ...seller, ...fields }, { idempotencyKey: "ada" });
  await expect(create()).rejects.toMatchObject({ statusCode: 400 });
  simulator.configure({ accounts: "both" });
  simulator.fail({ method: "POST", path: "/v2/core/accounts", as: "error_after" });
  await expect(create()).rejects.toMatchObject({ statusCode: 500 });

  await simulator.advance(29 * daySeconds);
  const { id } = await create();
  expect(simulator.records().account).toMatchObject([{ id }]);
  await expect(create({ display_name: "Other" })).rejects.toMatchObject({ type: "StripeIdempotencyError" });
  await simulator.advance(daySeconds);
  expect((await create()).id).not.toBe(id);
});

test("the list pages by URL and filters by configuration", async () => {
  const { client } = await openSandbox();
  const { accounts } = client.v2.core;
  const merchants: string[] = [];
  for (let count = 0; count < 3; count++) {
    await accounts.create(seller);
    merchants.unshift((await accounts.create({ ...seller, configuration: { merchant, recipient } })).id);
  }
  const listed = await accounts
    .list({ applied_configurations: ["merchant"], limit: 2 })
    .autoPagingToArray({ limit: 9 });
  expect(listed.map(({ id }) => id)).toEqual(merchants);
  await expect(accounts.list({ limit: 100 })).rejects.toMatchObject({ code: "invalid_fields" });
  await expect(accounts.retrieve("acct_none")).rejects.toMatchObject({ statusCode: 404, code: "not_found" });
});

test("v2 knows an account that v1 made only after ten minutes", async () => {
  const { simulator, client, stripe } = await openSandbox({ accounts: "both" });
  const { id } = await stripe.accounts.create({ capabilities: { transfers: { requested: true } } });
  const link = (account: string) => client.v2.core.accountLinks.create({ account, use_case: onboarding });
  await link(simulator.createConnectedAccount({ country: "FR" }).id);
  await expect(link(id)).rejects.toMatchObject({ code: "account_not_yet_compatible_with_v2" });
  await simulator.advance(600);
  expect(await link(id)).toMatchObject({ account: id });
});
