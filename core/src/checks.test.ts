import { runCommand } from "@harness/command.ts";
import { businesses, startInvoicing } from "@harness/invoices.ts";
import { publishGig, seats } from "@harness/marketplace.ts";
import { test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { sql } from "drizzle-orm";
import { expect } from "vitest";
import { allChecks } from "./checks.ts";
import { runChecks } from "./platform/checks/check.ts";

const corruptions = [
  [
    "UPDATE ledger_entries SET amount_minor = amount_minor + 1 WHERE transaction_id = 1 AND leg = 1",
    "transactions_balance ltx_000000000000001",
  ],
  ["DELETE FROM ledger_entries WHERE transaction_id = 2", "transactions_balance ltx_000000000000002"],
  ["UPDATE ledger_entries SET amount_minor = -amount_minor WHERE transaction_id = 1", "seals_match_ledger seal 1"],
  [
    "UPDATE ledger_accounts SET owner_id = 'cst_0' WHERE id = (SELECT min(account_id) FROM ledger_balances)",
    "seals_match_ledger seal 1",
  ],
  ["DELETE FROM ledger_seals WHERE number = 1", "seals_match_ledger seal 2"],
  [
    "DELETE FROM ledger_entries WHERE transaction_id = 1; DELETE FROM ledger_transactions WHERE id = 1",
    "transactions_sealed_once ltx_000000000000001",
  ],
  [
    `INSERT INTO ledger_transactions OVERRIDING SYSTEM VALUE
     SELECT 999, effective_at, recorded_at, NULL, leg_count, type, reference_type, 'adj_forged' FROM ledger_transactions WHERE id = 1;
     INSERT INTO ledger_entries SELECT 999, account_id, amount_minor, effective_at, leg, currency FROM ledger_entries WHERE transaction_id = 1`,
    "transactions_sealed_once ltx_000000000000999",
  ],
  ["UPDATE ledger_checkpoints SET amount_minor = amount_minor + 1", "checkpoints_match_entries lac_"],
  ["UPDATE ledger_totals SET credit_minor = 0", "totals_match_checkpoints sales EUR credit"],
  [
    "UPDATE ledger_day_totals SET starts_at = '2020-01-01Z' WHERE starts_at = (SELECT max(starts_at) FROM ledger_day_totals)",
    "day_totals_match_entries sales EUR",
  ],
  ["DELETE FROM ledger_open_clearing", "open_clearing_matches_entries ltx_"],
  [
    "UPDATE ledger_transactions SET effective_at = '2019-01-01' WHERE id = 1",
    "closed_periods_stand ltx_000000000000001",
  ],
  ["DELETE FROM ledger_closes", "closed_periods_stand open period"],
  ["UPDATE line_reversals SET tax_minor = 1", "tax_report_matches_ledger ltx_"],
  ["UPDATE payments SET waived_minor = 1", "corrections_match_ledger pay_"],
  ["UPDATE ledger_balances SET amount_minor = amount_minor + 1", "balances_match_entries lac_"],
  [
    "UPDATE order_lines SET subtotal_minor = subtotal_minor + 1, platform_leg_minor = platform_leg_minor + 1",
    "orders_match_lines ord_",
  ],
  ["UPDATE orders SET paid_minor = paid_minor + 1 WHERE state = 'paid'", "orders_match_payments ord_"],
  ["UPDATE payments SET amount_minor = amount_minor + 1", "payments_match_ledger ord_"],
  [
    "UPDATE order_lines SET tax_minor = 1, tax_leg_minor = 1, platform_leg_minor = platform_leg_minor - 1 WHERE kind = 'product'",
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
  ["UPDATE orders SET promotion_code = 'FREE'", "promotions_match_orders ord_"],
  ["UPDATE carts SET state = 'purchased', order_id = (SELECT min(id) FROM orders)", "carts_match_orders crt_"],
  ["UPDATE codes SET batch_id = NULL, order_id = (SELECT min(id) FROM orders)", "gifts_match_ledger gifts_payable EUR"],
  ["UPDATE codes SET state = 'claimed', claimed_by = (SELECT min(id) FROM customers)", "codes_granted_once cod_"],
  ["UPDATE referrals SET inviter_taken_minor = NULL", "referrals_match_orders rfl_"],
  ["UPDATE plan_grants SET revoked_at = now()", "plans_match_orders ord_"],
  ["UPDATE entitlements SET changes_at = '2020-01-01'", "subscriptions_not_stuck cst_"],
  ["UPDATE seller_earnings SET netted_minor = 1", "sellers_match_ledger sel_"],
  ["UPDATE seller_earnings SET transferred_minor = 1", "earnings_match_transfers ern_"],
  ["UPDATE seller_earnings SET check_at = '2020-01-01'", "transfers_not_stuck ern_"],
  ["UPDATE ticket_types SET sold = 0", "seats_match_tickets prd_"],
  ["UPDATE product_stock SET held = 0", "stock_holds_stand prd_"],
  ["DELETE FROM invoices", "invoices_match_orders_and_tax ord_"],
  ["UPDATE invoices SET sequence = sequence + 10", "invoices_numbered_and_issued platform"],
  [
    "UPDATE invoices SET subject = 'commission', seller_id = (SELECT min(id) FROM sellers), month = '2020-01-01', month_ends_at = '2020-02-01'",
    "commission_invoices_match_ledger sel_",
  ],
  [
    `INSERT INTO revenue_schedules (source_id, position, currency, revenue_minor, share_ppb, starts_at, ends_at, effective_at, booked_at)
     VALUES ('ord_forged', 0, 'EUR', 100, 1000000000, '2998-01-01', '2999-01-01', '2019-01-01', '2019-01-01')`,
    "deferred_revenue_matches_schedules deferred_revenue EUR",
  ],
  [
    "ALTER TABLE ledger_entries DISABLE TRIGGER ledger_entries_append_only",
    "guards_enabled ledger_entries_append_only",
  ],
] as const;

async function trade(shop: Shop) {
  await startInvoicing(shop);
  await shop.stock("poster", 5);
  await shop.call(api.closeBooks, { body: { through: "2019" } });
  await shop.adjust(1000);
  await shop.runJobs("seal_ledger");
  const { code } = await shop.call(api.openReferrals, { params: { external_id: "host" } });
  await shop.call(api.attributeReferral, { params: { external_id: "buyer" }, body: { code } });
  await shop.call(api.saveCart, {
    params: { external_id: "buyer" },
    body: { currency: "EUR", lines: [{ sku: "poster" }] },
  });
  await shop.call(api.createCodeBatch, { body: { name: "Fair", count: 1, currency: "EUR", amount_minor: 100 } });
  await shop.plan("basic", 100);
  await shop.order({ lines: [{ sku: "basic" }] });
  await shop.refund(await shop.buy(), { currency: "EUR", amount_minor: 700 });
  await shop.order({ lines: [{ sku: "poster" }] });
  await shop.runJobs("seal_ledger");
  await publishGig(shop);
  await shop.buy(seats());
  await shop.seller("band", { legal_details: businesses.german });
  await shop.call(api.issueInvoices);
  expect(await shop.findings()).toEqual([]);
}

test("each check names the row that was corrupted", async ({ shop }) => {
  await trade(shop);
  const core = shop.core();
  for (const [statement, fault] of corruptions) {
    // Checked inside the transaction that corrupts, which then puts everything back.
    const report = await core.transact(async (tx) => {
      await tx.execute(sql`SAVEPOINT intact`);
      await tx.execute(sql.raw(`DO $$ BEGIN SET LOCAL session_replication_role = replica; ${statement}; END $$`));
      const found = await runChecks({ ...core, snapshot: (work) => work(tx) }, allChecks(core));
      await tx.execute(sql`ROLLBACK TO SAVEPOINT intact`);
      return found;
    });
    expect(
      report.checks.flatMap(({ name, faults }) => faults.map(({ subject }) => `${name} ${subject}`)),
      statement,
    ).toContainEqual(expect.stringContaining(fault));
  }
  expect(new Set(corruptions.map(([, fault]) => fault.split(" ")[0]))).toEqual(
    new Set(allChecks(core).map(({ name }) => name)),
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
