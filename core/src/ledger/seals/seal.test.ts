import { isolationLevels } from "@harness/core.ts";
import { violating } from "@harness/database.ts";
import { refused, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { sql } from "drizzle-orm";
import { expect } from "vitest";
import { runChecks } from "../../platform/checks/check.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { accounts } from "../accounts/chart.ts";
import { recountCheckpoints } from "../checkpoints/advance.ts";
import { checkpointChecks } from "../checkpoints/checks.ts";
import { signedLeg } from "../posting/legs.ts";
import { post } from "../posting/post.ts";
import { sealChecks } from "./checks.ts";

const owe = (tx: Tx, seller: number, amountMinor: bigint) =>
  post(
    tx,
    {
      type: "sale",
      reference: { type: "order", id: tx.newId("ord") },
      effectiveAt: tx.now,
      stripeObjectId: `ch_${seller}`,
    },
    [
      signedLeg(accounts.stripeClearing, money(amountMinor, "EUR")),
      signedLeg(accounts.sellerPayable(`sel_${seller}`), money(-amountMinor, "EUR")),
    ],
  );

const faults = async (shop: Shop) =>
  (await runChecks(shop.core(), [...sealChecks, ...checkpointChecks])).checks.flatMap((check) => check.faults);

const withoutTriggers = (shop: Shop, statements: string) =>
  shop.database.sql(`SET session_replication_role = replica; ${statements}`);

test("a transaction that commits after a later one has been sealed is sealed and counted too", async ({ shop }) => {
  const { transact } = shop.core();
  await expect(shop.call(api.getSealHead)).rejects.toMatchObject(refused("not_found"));
  await transact((tx) => owe(tx, 1, 1n));
  await transact(async (slow) => {
    await owe(slow, 1, 20n);
    await transact((tx) => owe(tx, 1, 300n));
    await shop.runJobs("seal_ledger");
  });
  expect([await shop.call(api.getSealHead), await shop.balances()]).toMatchObject([
    { unsealed_count: 1 },
    { stripe_clearing: 321 },
  ]);

  await shop.runJobs("seal_ledger");
  expect(await shop.database.sql("SELECT transaction_ids::text AS ids FROM ledger_seals ORDER BY number")).toEqual([
    { ids: "{1,3}" },
    { ids: "{2}" },
  ]);
  expect([await shop.balances(), await faults(shop)]).toEqual([{ stripe_clearing: 321, seller_payable: -321 }, []]);
});

test.for(isolationLevels)(
  "under %s, sealers racing postings keep one chain and exact balances",
  async (isolation, { shop }) => {
    await shop.restart({ TRANSACTION_ISOLATION: isolation });
    // Each seller crosses zero several times. One ends in debt, one at zero and one owed.
    await Promise.all(
      times(3, async (seller) => {
        for (const amountMinor of [50n, -80n, 90n, -70n, 40n, BigInt(seller * 7 - 37)]) {
          await shop.core().transact((tx) => owe(tx, seller, amountMinor));
          if (amountMinor > 0n) await shop.runJobs("seal_ledger");
        }
      }),
    );
    const read = async () => [await shop.call(api.getTrialBalance), await shop.call(api.listLedgerAccounts)] as const;
    const partlySealed = await read();
    await shop.runJobs("seal_ledger");

    expect([await read(), await faults(shop)]).toEqual([partlySealed, []]);
    expect(partlySealed[0].currencies[0]?.accounts[1]).toMatchObject({
      type: "seller_payable",
      debit_minor: 7,
      credit_minor: 7,
    });
    const open =
      "SELECT DISTINCT stripe_object_id AS id FROM ledger_open_clearing JOIN ledger_transactions ON id = transaction_id ORDER BY 1";
    expect(await shop.database.sql(open)).toEqual([{ id: "ch_0" }, { id: "ch_2" }]);
  },
);

test("a change to any column of a sealed transaction, entry or account breaks its seal", async ({ shop }) => {
  const core = shop.core();
  await core.transact((tx) => owe(tx, 1, 500n));
  await shop.runJobs("seal_ledger");
  const later = "'2040-01-01'";
  const edits = {
    ledger_accounts: {
      id: "DEFAULT",
      type: "'customer_wallet', owner_id = 'cst_1'",
      owner_id: "'sel_2'",
      currency: "'USD'",
    },
    ledger_entries: {
      transaction_id: 9,
      account_id: 9,
      amount_minor: "-amount_minor",
      effective_at: later,
      leg: "leg + 2",
      currency: "'USD'",
    },
    ledger_transactions: {
      id: "DEFAULT",
      effective_at: later,
      recorded_at: later,
      moved_from: later,
      leg_count: 3,
      type: "'transfer'",
      reference_type: "'code'",
      reference_id: "'ord_2'",
      idempotency_key: "'key'",
      stripe_object_id: "NULL",
    },
  };

  for (const [table, columns] of Object.entries(edits)) {
    expect(Object.keys(columns)).toEqual(Object.keys((await shop.database.sql(`SELECT * FROM ${table}`))[0] ?? {}));
    for (const [column, value] of Object.entries(columns)) {
      const { checks } = await core.transact(async (tx) => {
        const edit = `UPDATE ${table} SET ${column} = ${value} ${table === "ledger_accounts" ? "WHERE owner_id IS NOT NULL" : ""}`;
        await tx.execute(sql`SAVEPOINT intact`);
        await tx.execute(sql.raw(`DO $$ BEGIN SET LOCAL session_replication_role = replica; ${edit}; END $$`));
        const report = await runChecks({ ...core, snapshot: (work) => work(tx) }, sealChecks);
        await tx.execute(sql`ROLLBACK TO SAVEPOINT intact`);
        return report;
      });
      expect(checks[0]?.faults, `${table}.${column}`).toMatchObject([{ subject: "seal 1" }]);
    }
  }
  await expect(shop.database.sql("DELETE FROM ledger_seals")).rejects.toMatchObject(
    violating("ledger_seals_append_only"),
  );
  await expect(shop.database.sql("INSERT INTO ledger_queue VALUES (1)")).rejects.toMatchObject(
    violating("ledger_queue_filled_by_trigger_only"),
  );
});

test("a ledger that was changed and sealed afresh passes its own checks, but not the head exported before", async ({
  shop,
}) => {
  const sealOne = async () => {
    await shop.core().transact((tx) => owe(tx, 1, 500n));
    await shop.runJobs("seal_ledger");
  };
  await sealOne();
  const { head } = await shop.call(api.getSealHead);
  const verify = async () =>
    (await shop.call(api.verifySeal, { query: { head } })).checks.flatMap((check) => check.faults);
  await sealOne();
  expect(await verify()).toEqual([]);

  await withoutTriggers(
    shop,
    `UPDATE ledger_entries SET amount_minor = amount_minor * 2;
    DELETE FROM ledger_seals; INSERT INTO ledger_queue SELECT id FROM ledger_transactions`,
  );
  expect(await verify()).toEqual([{ subject: "seal 1", detail: "is not in this database" }]);
  await shop.runJobs("seal_ledger");
  expect(await faults(shop)).not.toEqual([]);
  await shop.core().transact(recountCheckpoints);

  expect([await faults(shop), await shop.balances()]).toMatchObject([[], { stripe_clearing: 2000 }]);
  expect(await verify()).toEqual([{ subject: "seal 1", detail: expect.stringContaining("now has the hash") }]);
});
