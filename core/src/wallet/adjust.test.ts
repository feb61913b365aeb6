import { day } from "@harness/core.ts";
import { violating } from "@harness/database.ts";
import { chargeOf, item, refused, test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const body = { currency: "EUR", amount_minor: 700, actor: "support", reason: "Late parcel" };
const params = { external_id: "buyer" };

test("an adjustment needs a key, happens once for good, and is audited", async ({ shop }) => {
  await expect(shop.call(api.adjustWallet, { params, body })).rejects.toMatchObject(
    refused("invalid_request", "Idempotency-Key"),
  );
  const { id } = await shop.call(api.adjustWallet, { params, body, idempotencyKey: "ticket-1" });
  await shop.pass(8 * day);

  expect(await shop.call(api.adjustWallet, { params, body, idempotencyKey: "ticket-1" })).toMatchObject({
    id,
    wallet: { total_minor: 700 },
  });
  expect((await shop.call(api.listAuditRecords, { query: { subject_id: id } })).data).toMatchObject([
    { actor: expect.stringMatching(/:support$/), reason: "Late parcel" },
  ]);
});

test("debt is paid off from the next credit, and the customer sees both in their history", async ({ shop, stripe }) => {
  const order = await shop.buy({ lines: [item(1000)] });
  await shop.refund(order);
  stripe.openDispute(chargeOf(order));
  await stripe.deliver();
  await shop.adjust(1500);

  const browser = await shop.browser("buyer");
  expect((await browser(api.buyerListWallets)).data).toMatchObject([{ total_minor: 500, debt_minor: 0 }]);
  expect((await browser(api.buyerListWalletEntries, { query: { currency: "EUR" } })).data).toMatchObject([
    { type: "debt_repayment", amount_minor: -1000 },
    { type: "wallet_adjustment", amount_minor: 1500 },
  ]);
  expect(await (await shop.browser("other"))(api.buyerListWallets)).toEqual({ data: [] });
});

test("opening balances load all or none, and can be loaded again", async ({ shop }) => {
  const balance = (customer: string, amountMinor: number) => ({
    customer,
    currency: "EUR",
    amount_minor: amountMinor,
    origin: "bought" as const,
  });
  const load = (...balances: ReturnType<typeof balance>[]) =>
    shop.call(api.loadOpeningBalances, { body: { balances } });

  expect(await load(balance("a", 100))).toEqual({ loaded: 1, skipped: 0 });
  await expect(load(balance("b", 200), balance("a", 101))).rejects.toMatchObject(
    refused("idempotency_key_reused", "balances.1.amount_minor"),
  );
  await expect(load(balance("b", 200), balance("b", 200))).rejects.toMatchObject(
    refused("invalid_request", "balances.1"),
  );
  expect(await load(balance("a", 100), balance("b", 200))).toEqual({ loaded: 1, skipped: 1 });
  expect(await shop.balances()).toEqual({ customer_wallet: -300, opening_balance: 300 });
});

test("the database refuses an overdrawn wallet, and credit that the ledger does not have", async ({ shop }) => {
  await shop.adjust(100);
  const { sql } = shop.database;
  const take = (amountMinor: number) =>
    sql(`INSERT INTO ledger_transactions (effective_at, recorded_at, leg_count, type, reference_type, reference_id, idempotency_key)
      VALUES ('2026-01-01', now(), 2, 'wallet_adjustment', 'wallet', 'adj_1', 'raw');
      INSERT INTO ledger_entries (transaction_id, leg, account_id, amount_minor, currency, effective_at)
      SELECT lastval(), id, id, CASE type WHEN 'customer_wallet' THEN 1 ELSE -1 END * ${amountMinor}, 'EUR', '2026-01-01' FROM ledger_accounts`);

  await expect(take(101)).rejects.toMatchObject(violating("ledger_balances_never_overdrawn"));
  await expect(take(-5)).rejects.toMatchObject(violating("wallet_credits_match_ledger"));
  await expect(sql("UPDATE wallet_credits SET remaining_minor = 99")).rejects.toMatchObject(
    violating("wallet_credits_match_ledger"),
  );
  await expect(sql("UPDATE ledger_balances SET amount_minor = 500")).rejects.toMatchObject(
    violating("ledger_balances_by_trigger_only"),
  );
});
