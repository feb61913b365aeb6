import { violating, test as withDatabase } from "@harness/database.ts";
import { expect } from "vitest";

const [bank, sales, dollars, clearing] = [1, 2, 3, 4];

const test = withDatabase.extend("sql", async ({ database }) => {
  await database.sql(`INSERT INTO ledger_accounts (type, currency)
    VALUES ('bank', 'EUR'), ('sales', 'EUR'), ('sales', 'USD'), ('stripe_clearing', 'EUR')`);
  return database.sql;
});

const header = (legCount: number, { key = "key", reference = "ord_1", type = "sale" } = {}) => `
  INSERT INTO ledger_transactions (effective_at, recorded_at, leg_count, type, reference_type, reference_id, idempotency_key)
  VALUES ('2026-01-01', now(), ${legCount}, '${type}', 'order', '${reference}', '${key}');`;

const entry = (leg: number, account: number, amountMinor: number, currency = "EUR") => `
  INSERT INTO ledger_entries (transaction_id, leg, account_id, amount_minor, currency, effective_at)
  SELECT coalesce(max(id), 1), ${leg}, ${account}, ${amountMinor}, '${currency}', '2026-01-01' FROM ledger_transactions;`;

const pair = entry(1, bank, 500) + entry(2, sales, -500);

test("a transaction that is off names the currency and the difference", async ({ sql }) => {
  await expect(sql(header(2) + entry(1, bank, 500) + entry(2, sales, -499))).rejects.toThrow("off by 1 in EUR");
});

test.for([
  ["across currencies", header(2) + entry(1, bank, 5) + entry(2, dollars, -5, "USD"), "ledger_transactions_balanced"],
  ["with no entries", header(2), "ledger_transactions_complete"],
  ["that states no legs", header(0), "ledger_transactions_has_legs"],
  ["with fewer entries than it states", header(4) + pair, "ledger_transactions_complete"],
  ["with an entry of zero", header(3) + pair + entry(3, clearing, 0), "ledger_entries_not_zero"],
  [
    "with one account twice",
    header(2) + entry(1, bank, 5) + entry(2, bank, -5),
    "ledger_transactions_accounts_distinct",
  ],
  ["in another currency than its account's", header(2) + entry(1, bank, 5, "USD"), "ledger_entries_fit_account"],
  ["on an account that does not exist", header(2) + entry(1, 999, 5), "ledger_entries_fit_account"],
  ["of entries alone", pair, "ledger_entries_fit_header"],
  ["in a lower-case currency", header(2) + entry(1, bank, 5, "eur"), "currency_code_check"],
  [
    "that clears no named Stripe object",
    header(2) + entry(1, clearing, 5) + entry(2, sales, -5),
    "ledger_transactions_clearing_named",
  ],
  ["of an unknown type", header(2, { type: "gift" }) + pair, "ledger_transactions_type_known"],
  ["with free text for a key", header(2, { key: "for a@example.com" }) + pair, "ledger_transactions_key_opaque"],
  ["with free text for a reference", header(2, { reference: "a b" }) + pair, "ledger_transactions_reference_opaque"],
] as const)("a transaction %s cannot commit", async ([, statements, constraint], { sql }) => {
  await expect(sql(statements)).rejects.toMatchObject(violating(constraint));
});

test("a balanced pair cannot be added to a transaction that has committed", async ({ sql }) => {
  await sql(header(2) + pair);

  const later = entry(3, bank, 5) + entry(4, sales, -5);
  await expect(sql(later)).rejects.toMatchObject(violating("ledger_entries_fit_header"));
  await expect(sql(pair)).rejects.toMatchObject(violating("ledger_entries_pkey"));
});

test("a key and a reference each take one transaction", async ({ sql }) => {
  await sql(header(2) + pair);

  await expect(sql(header(2, { reference: "ord_2" }) + pair)).rejects.toMatchObject(
    violating("ledger_transactions_idempotency_key_unique"),
  );
  await expect(sql(header(2, { key: "other" }) + pair)).rejects.toMatchObject(
    violating("ledger_transactions_reference"),
  );
});

test.for([
  ["a wallet without an owner", "'customer_wallet', NULL", "ledger_accounts_owned"],
  ["a seller's account without an owner", "'seller_payable', NULL", "ledger_accounts_owned"],
  ["a platform account with an owner", "'commission', 'cst_1'", "ledger_accounts_owned"],
  ["an owner named by their address", "'customer_wallet', 'a@example.com'", "ledger_accounts_owner_opaque"],
  ["a second platform account of one type", "'sales', NULL", "ledger_accounts_identity"],
  ["an unknown type", "'petty_cash', NULL", "ledger_accounts_type_known"],
] as const)("there cannot be %s", async ([, values, constraint], { sql }) => {
  await expect(
    sql(`INSERT INTO ledger_accounts (type, owner_id, currency) VALUES (${values}, 'EUR')`),
  ).rejects.toMatchObject(violating(constraint));
});

test("the ledger has no column that could hold a person or free text", async ({ sql }) => {
  const tables = await sql(`SELECT table_name, string_agg(column_name, ' ' ORDER BY column_name) AS columns
    FROM information_schema.columns WHERE table_name LIKE 'ledger%' GROUP BY table_name ORDER BY table_name`);
  expect(tables.map(Object.values)).toEqual([
    ["ledger_accounts", "currency id owner_id type"],
    ["ledger_balances", "account_id amount_minor"],
    ["ledger_checkpoints", "account_id amount_minor"],
    ["ledger_closes", "closed_at ends_at last_transaction_id through time_zone"],
    ["ledger_day_totals", "amount_minor currency starts_at type"],
    ["ledger_entries", "account_id amount_minor currency effective_at leg transaction_id"],
    ["ledger_open_clearing", "transaction_id"],
    ["ledger_open_period", "only_row starts_at"],
    ["ledger_queue", "transaction_id"],
    ["ledger_seals", "hash number sealed_at transaction_ids"],
    ["ledger_totals", "credit_minor currency debit_minor type"],
    [
      "ledger_transactions",
      "effective_at id idempotency_key leg_count moved_from recorded_at reference_id reference_type stripe_object_id type",
    ],
  ]);
});
