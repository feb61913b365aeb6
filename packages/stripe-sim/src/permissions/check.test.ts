import { expect, test } from "vitest";
import { routes } from "../api/routes.ts";
import { openSandbox } from "../sandbox.fixture.ts";
import { allPermissions, type Permission } from "./names.ts";
import { neededBy } from "./needs.ts";

const lacks = (name: string) => ({
  type: "StripePermissionError",
  code: "more_permissions_required",
  message: expect.stringContaining(`('${name}')`),
});

test("every route needs a permission", () => {
  expect(routes.filter((route) => neededBy(route, []).length === 0)).toEqual([]);
});

test("a missing permission is refused before validation and look-up, and is not stored under the key", async () => {
  const { simulator, stripe, sell } = await openSandbox({ deniedPermissions: ["rak_charge_write"] });
  const charge = await sell();
  const refund = () => stripe.refunds.create({ charge }, { idempotencyKey: "once" });
  await expect(stripe.refunds.create({ charge: "ch_none", amount: -1 })).rejects.toMatchObject(lacks("charge_write"));
  await expect(refund()).rejects.toThrow("Enabling Charges and Refunds Write");
  await stripe.charges.retrieve(charge);

  simulator.grantPermissions(["charge_write"]);
  expect(await refund()).toMatchObject({ amount: 2000 });
});

test("a key that cannot read something cannot write it", async () => {
  const { simulator, client, stripe } = await openSandbox();
  simulator.denyPermissions(["customer_read", "v2_account_storer_read"]);
  await expect(stripe.customers.create()).rejects.toMatchObject(lacks("customer_write"));
  await expect(client.v2.core.accounts.create()).rejects.toMatchObject({ type: "StripePermissionError" });
  simulator.grantPermissions();
  await stripe.customers.create();
});

test("expanding needs the permission to read what is expanded", async () => {
  const { simulator, stripe } = await openSandbox();
  simulator.denyPermissions(["balance_transaction_source_read", "charge_read"]);
  await stripe.balanceTransactions.list();
  await expect(stripe.balanceTransactions.list({ expand: ["data.source"] })).rejects.toMatchObject(
    lacks("balance_transaction_source_read"),
  );
  await stripe.checkout.sessions.list({ expand: ["data.payment_intent"] });
  await expect(stripe.checkout.sessions.list({ expand: ["data.payment_intent.latest_charge"] })).rejects.toMatchObject(
    lacks("charge_read"),
  );
});

test("an account whose access was revoked is a 403 with another code", async () => {
  const { simulator, stripe } = await openSandbox();
  const { id } = simulator.createConnectedAccount({ country: "FR" });
  simulator.revokeAccess(id);
  const revoked = { type: "StripePermissionError", code: "account_invalid" };
  await expect(stripe.accounts.retrieve(id)).rejects.toMatchObject(revoked);
  await expect(stripe.balance.retrieve({}, { stripeAccount: id })).rejects.toMatchObject(revoked);
  await expect(stripe.transfers.create({ amount: 1, currency: "eur", destination: id })).rejects.toMatchObject(revoked);
  expect((await stripe.accounts.list()).data).toEqual([]);
  expect(simulator.events()).toMatchObject([{ type: "account.application.deauthorized", account: id }]);
});

test("a deleted account cannot be read or listed, and its transfers remain", async () => {
  const { simulator, stripe, sell } = await openSandbox();
  const { id } = simulator.createConnectedAccount({ country: "FR" });
  await sell({ payment_intent_data: { transfer_data: { destination: id } } });
  expect(await stripe.accounts.del(id)).toMatchObject({ id, deleted: true });
  await expect(stripe.accounts.retrieve(id)).rejects.toMatchObject({ code: "account_invalid" });
  expect((await stripe.accounts.list()).data).toEqual([]);
  expect((await stripe.transfers.list()).data).toMatchObject([{ destination: id }]);
});

test.for<[string, Permission[]]>([
  ["balance_transactions?expand[]=data.source", ["balance_read", "balance_transaction_source_read"]],
  ["checkout/sessions?status=complete&expand[]=data.total_details.breakdown", ["checkout_session_read"]],
  ["invoice_payments?status=paid&expand[]=data.invoice", ["invoice_read"]],
  ["tax_rates?", ["tax_rate_read"]],
  ["disputes?", ["dispute_read"]],
  ["accounts?", ["connected_account_read", "accounts_kyc_basic_read"]],
])("%s needs exactly %j", async ([list, needed]) => {
  const { simulator, client } = await openSandbox();
  const read = () => client.rawRequest("GET", `/v1/${list}&created[gte]=1&limit=100`);
  const others = allPermissions.filter((name) => !needed.includes(name));
  simulator.configure({ deniedPermissions: others });
  expect(await read()).toMatchObject({ object: "list" });
  for (const name of needed) {
    simulator.configure({ deniedPermissions: [name] });
    await expect(read()).rejects.toMatchObject(lacks(name));
  }
});

test("every request but a GET needs a permission to write", () => {
  const writes = routes.filter(({ method }) => method !== "GET");
  expect(writes.filter((route) => !neededBy(route, []).some((name) => name.endsWith("_write")))).toEqual([]);
});
