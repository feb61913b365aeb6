import { runCommand } from "@harness/command.ts";
import { test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const corruptions = [
  [
    "UPDATE ledger_entries SET amount_minor = amount_minor + 1 WHERE transaction_id = 1 AND leg = 1",
    "transactions_balance ltx_000000000000001",
  ],
  ["DELETE FROM ledger_entries WHERE transaction_id = 2", "transactions_balance ltx_000000000000002"],
  ["UPDATE ledger_balances SET amount_minor = amount_minor + 1", "balances_match_entries lac_"],
  [
    "UPDATE order_lines SET subtotal_minor = subtotal_minor + 1, platform_leg_minor = platform_leg_minor + 1",
    "orders_match_lines ord_",
  ],
  ["UPDATE orders SET paid_minor = paid_minor + 1 WHERE state = 'paid'", "orders_match_payments ord_"],
  ["UPDATE payments SET amount_minor = amount_minor + 1", "payments_match_ledger ord_"],
  [
    "UPDATE order_lines SET tax_minor = 1, tax_leg_minor = 1, platform_leg_minor = platform_leg_minor - 1",
    "shares_match_ledger ord_",
  ],
  ["DELETE FROM fulfilments", "paid_orders_announced ord_"],
  ["UPDATE orders SET expires_at = '2020-01-01'", "payments_not_stuck ord_"],
  ["UPDATE orders SET refunded_minor = 0", "orders_match_refunds ord_"],
  ["UPDATE payments SET excess_minor = 1", "buyers_made_whole pay_"],
  ["UPDATE refunds SET sent_at = NULL", "refunds_match_ledger ref_"],
  ["UPDATE payments SET owed_minor = 1", "owed_matches_ledger refunds_payable EUR"],
  ["UPDATE refunds SET state = 'requested', created_at = '2020-01-01'", "refunds_not_stuck ref_"],
  ["UPDATE wallet_credits SET remaining_minor = amount_minor", "wallets_match_ledger cst_"],
  ["UPDATE wallet_draws SET spent_at = NULL", "wallet_holds_stand ord_"],
  ["UPDATE balance_transactions SET fee_minor = 0", "stripe_movements_match_ledger txn_"],
  [
    "UPDATE ledger_transactions SET stripe_object_id = 'ch_lost', recorded_at = '2020-01-01' WHERE type = 'sale'",
    "clearing_returns_to_zero ch_lost",
  ],
  ["UPDATE product_stock SET held = 0", "stock_holds_stand prd_"],
  [
    "ALTER TABLE ledger_entries DISABLE TRIGGER ledger_entries_append_only",
    "guards_enabled ledger_entries_append_only",
  ],
] as const;

async function trade(shop: Shop) {
  await shop.stock("poster", 5);
  await shop.adjust(1000);
  await shop.refund(await shop.buy(), { currency: "EUR", amount_minor: 700 });
  await shop.order({ lines: [{ sku: "poster" }] });
  expect(await shop.findings()).toEqual([]);
}

test.for(corruptions)("check names the row after: %s", async ([statement, fault], { shop }) => {
  await trade(shop);
  await shop.database.sql(`SET session_replication_role = replica; ${statement}`);
  const { checks } = await shop.call(api.checkBooks);
  expect(checks.flatMap(({ name, faults }) => faults.map(({ subject }) => `${name} ${subject}`))).toContainEqual(
    expect.stringContaining(fault),
  );
});

test("the command exits 1 on a fault, and the job keeps a notice open until it is mended", async ({ shop }) => {
  const { id } = await shop.buy();
  const check = () => runCommand(["check"], { DATABASE_URL: shop.database.url });
  expect(await check()).toMatchObject({ exitCode: 0 });

  await shop.database.sql("UPDATE orders SET refunded_minor = 1");
  await shop.runJobs("check");
  expect([await check(), await shop.notices()]).toMatchObject([
    { exitCode: 1, stdout: expect.stringContaining(id) },
    ["check_failed"],
  ]);
  await shop.database.sql("UPDATE orders SET refunded_minor = 0");
  await shop.runJobs("check");
  expect(await shop.notices()).toEqual([]);
});
