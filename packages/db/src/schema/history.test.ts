import { test, violating } from "@harness/database.ts";
import { expect } from "vitest";

const appendOnly = {
  ledger_accounts: "currency",
  ledger_transactions: "effective_at",
  ledger_entries: "amount_minor",
  payment_events: "result",
  consents: "text",
  audit_records: "actor",
  fulfilments: "purpose",
  webhook_events: "type",
  webhook_attempts: "outcome",
  order_lines: "name",
  fulfilment_reports: "outcome",
  renewal_consents: "text",
  stripe_invoices: "total_minor",
  invoices: "number",
  commission_lines: "tax_minor",
  manual_decisions: "outcome",
  payment_corrections: "amount_minor",
  wallet_adjustments: "reason",
  line_reversals: "quantity",
  dispute_movements: "dispute_id",
  order_transitions: "state",
  product_versions: "name",
  product_prices: "unit_amount_minor",
  product_tax_rates: "rate_ppm",
};

test("history is never updated, deleted or truncated", async ({ database: { sql } }) => {
  for (const [table, column] of Object.entries(appendOnly)) {
    const refusal = violating(`${table}_append_only`);
    await expect(sql(`UPDATE ${table} SET ${column} = ${column}`)).rejects.toMatchObject(refusal);
    await expect(sql(`DELETE FROM ${table}`)).rejects.toMatchObject(refusal);
    await expect(sql(`TRUNCATE ${table} CASCADE`)).rejects.toMatchObject(refusal);
  }
});

test("every state, type, status and operation is a closed set", async ({ database: { sql } }) => {
  const open = await sql(`
    SELECT table_name || '.' || column_name AS name FROM information_schema.columns
    WHERE table_schema = 'public' AND data_type = 'text'
      AND column_name ~ '(^|_)(state|status|type|kind|action|purpose|outcome|result|provider|source|treatment)$'
      AND NOT EXISTS (SELECT FROM pg_constraint WHERE conname = table_name || '_' || column_name || '_known')
    ORDER BY name`);

  // Those are Stripe's words, which are recorded whatever they are.
  expect(open.map(({ name }) => name)).toEqual([
    "balance_transactions.type",
    "imported_transactions.type",
    "stripe_events.content_type",
    "stripe_events.object_type",
    "stripe_events.type",
  ]);
});

test("every amount is a bigint, and every currency is checked", async ({ database: { sql } }) => {
  const types = await sql(`
    SELECT DISTINCT coalesce(domain_name, data_type)::text AS type FROM information_schema.columns
    WHERE table_schema = 'public' AND (column_name ~ '(_minor|currency)$' OR data_type ~ 'real|double|numeric')
    ORDER BY type`);
  expect(types).toEqual([{ type: "bigint" }, { type: "currency_code" }]);
});

test("a database cannot be bound to a second account or mode", async ({ database: { sql } }) => {
  const bind = (onlyRow: boolean) =>
    sql(`INSERT INTO installation (only_row, id, stripe_account_id, livemode, verified_key_hash, created_at)
      VALUES (${onlyRow}, 'ins_1', 'acct_1', false, '', now())`);
  await bind(true);

  await expect(bind(true)).rejects.toMatchObject(violating("installation_pkey"));
  await expect(bind(false)).rejects.toMatchObject(violating("installation_one_row"));
  await expect(sql("UPDATE installation SET livemode = true")).rejects.toMatchObject(violating("installation_fixed"));
});
