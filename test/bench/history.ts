import { sealLedger } from "@moneyspine/core";
import { bookBalanceTransactions } from "../../core/src/clearing/book.ts";
import { assertDone, upTo } from "./measure.ts";
import type { Rig } from "./rig.ts";
import { timeSettlement, type SaleOf } from "./transactions.ts";

const originalCount = 1000;

/** Each table that a sale writes to, with the columns whose ids a copy has to change. */
const copied: Record<string, string[]> = {
  customers: ["id"],
  orders: ["id", "customer_id", "idempotency_key"],
  order_lines: ["order_id"],
  order_transitions: ["order_id"],
  payment_intents: ["id", "order_id", "idempotency_key", "provider_reference", "provider_payment_id"],
  payments: ["id", "order_id", "intent_id", "provider_charge_id"],
  payment_events: ["intent_id", "provider_event_id"],
  seller_earnings: ["id", "order_id"],
  webhook_events: ["id", "subject_id"],
  webhook_deliveries: ["event_id"],
  fulfilments: ["id", "order_id", "event_id"],
  balance_transactions: ["id", "object_id"],
  ledger_transactions: ["reference_id", "stripe_object_id"],
  ledger_entries: [],
  invoice_queue: ["id", "order_id"],
  revenue_schedules: ["source_id"],
};

/** Columns that count up, in each of which a copy takes the next block of numbers. */
const numbered = [
  "ledger_transactions.id",
  "ledger_entries.transaction_id",
  "payment_events.id",
  "revenue_schedules.id",
];

interface Shape {
  saleOf?: SaleOf;
  /** Each copy of the first sales lies this much earlier than the one before. */
  hoursApart?: number;
}

/**
 * Fills a new database with this many ledger transactions, half of them sales and half their movements at Stripe.
 * The product makes the first thousand sales. The rest are copies of their rows, which the product then seals.
 */
export async function makeHistory(rig: Rig, transactionCount: number, { saleOf, hoursApart = 0 }: Shape = {}) {
  const { core, sql, count } = rig;
  await timeSettlement(rig, originalCount, saleOf);
  await sql("UPDATE webhook_deliveries SET state = 'delivered', next_attempt_at = NULL");
  const charges = await sql("SELECT provider_charge_id AS id, currency, amount_minor FROM payments");
  const transaction = (type: string, objectId: string, amountMinor: bigint, feeMinor: bigint) => ({
    id: objectId.replace(/^[a-z]+/, "txn"),
    type,
    objectId,
    currency: "EUR",
    amountMinor,
    feeMinor,
    objectCurrency: "EUR",
    objectAmountMinor: amountMinor,
    occurredAt: core.clock.now(),
  });
  const transactions = charges.map(({ id, currency, amount_minor: amount }) => {
    const paid = { objectCurrency: String(currency), objectAmountMinor: BigInt(String(amount)) };
    const eurosMinor = currency === "EUR" ? paid.objectAmountMinor : (paid.objectAmountMinor * 9n) / 10n;
    return { ...transaction("charge", String(id), eurosMinor, 200n), ...paid };
  });
  await core.transact((tx) => bookBalanceTransactions(core, tx, transactions));

  const block = Number((await sql("SELECT max(id) FROM ledger_transactions"))[0]?.max);
  const copies = transactionCount / (2 * originalCount) - 1;
  const tables = Object.keys(copied).values();
  await Promise.all(
    upTo(2).map(async () => {
      for (const table of tables) await copyRows(rig, table, { copies, block, hoursApart });
    }),
  );
  await sql(`
    SET session_replication_role = replica;
    INSERT INTO ledger_queue SELECT id FROM ledger_transactions WHERE id > ${block};
    SELECT setval('ledger_transactions_id_seq', ${(copies + 1) * block}), setval('payment_events_id_seq', ${(copies + 1) * block})`);
  assertDone("ledger transactions", await count("ledger_transactions"), transactionCount);

  // The simulator knows none of these charges, so its balance is nothing. One payout makes ours the same.
  const netMinor = transactions.reduce((sum, each) => sum + each.amountMinor - each.feeMinor, 0n) * BigInt(copies + 1);
  const payout = transaction("payout", core.newId("rec"), -netMinor, 0n);
  await core.transact((tx) => bookBalanceTransactions(core, tx, [payout]));
  await sql("ANALYZE");
  await sealLedger(core);
  await sql("VACUUM ANALYZE");
  await sql("CHECKPOINT");
}

async function copyRows(
  { sql }: Rig,
  table: string,
  { copies, block, hoursApart }: Record<"copies" | "block" | "hoursApart", number>,
): Promise<void> {
  const columns = await sql(
    "SELECT column_name, udt_name FROM information_schema.columns WHERE table_name = $1 AND is_generated = 'NEVER'",
    [table],
  );
  const names = columns.map(({ column_name: name }) => String(name));
  const values = names.map((name, index) => {
    if (columns[index]?.udt_name === "timestamptz") return `${name} - copy * interval '${hoursApart} hours'`;
    if (copied[table]?.includes(name))
      return `overlay(${name} PLACING to_char(copy, 'FM000000') FROM length(${name}) - 25)`;
    if (numbered.includes(`${table}.${name}`)) return `${name} + copy * ${block}`;
    return name === "external_id" ? "external_id || '-' || copy" : name;
  });
  await sql(`
    SET session_replication_role = replica;
    CREATE TEMPORARY TABLE originals AS TABLE ${table};
    INSERT INTO ${table} (${names.join()}) OVERRIDING SYSTEM VALUE
    SELECT copies.* FROM generate_series(1, ${copies}) AS copy, LATERAL (SELECT ${values.join()} FROM originals OFFSET 0) AS copies`);
}
