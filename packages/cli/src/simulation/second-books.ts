import { randomBytes } from "node:crypto";
import {
  allChecks,
  composeCore,
  createLogger,
  createStripeClient,
  systemClock,
  importHistory,
  readingOnly,
  openStore,
  runChecks,
} from "@moneyspine/core";
import pg from "pg";
import type { World } from "./world.ts";

const ledger = `ledger_entries AS entry JOIN ledger_transactions AS header ON header.id = transaction_id
  JOIN ledger_accounts AS account ON account.id = account_id`;

const atStripe = `
  SELECT account.type || ' ' || entry.currency AS name, sum(amount_minor) AS minor FROM ${ledger}
  WHERE account.type IN ('stripe_balance', 'stripe_fees') GROUP BY 1`;

const nonZero = (queries: string[]) =>
  `SELECT * FROM (${queries.join(" UNION ALL ")}) AS figures WHERE minor <> 0 ORDER BY name`;

/** Our own transfers are booked in their order's currency, so their balance transactions say what was settled. */
const figuresOfFirst = nonZero([
  atStripe,
  `SELECT seller_id || ' ' || moved.currency, -sum(moved.amount_minor) FROM balance_transactions AS moved
   JOIN transfers ON provider_id = object_id GROUP BY 1`,
]);

const figuresOfSecond = nonZero([
  atStripe,
  `SELECT coalesce($1::jsonb ->> stripe_account_id, stripe_account_id) || ' ' || entry.currency, sum(amount_minor)
   FROM ${ledger} JOIN sellers ON sellers.id = owner_id WHERE header.type NOT LIKE 'imported%' GROUP BY 1`,
  // The first books have none of these, so any is a difference.
  `SELECT concat_ws(' ', 'left in', account.type, owner_id, entry.currency), sum(amount_minor) FROM ${ledger}
   WHERE account.type IN ('stripe_clearing', 'seller_payable', 'suspense', 'opening_balance') GROUP BY 1`,
]);

/** Imports a finished run's Stripe account into an empty database, as a stranger's, and compares the two sets of books. */
export async function judgeImport(world: World, databaseUrl: string): Promise<string[]> {
  const settings = { ...world.settings, DATABASE_URL: databaseUrl };
  const clock = { now: () => new Date(world.time.milliseconds), sleep: async () => {} };
  const store = openStore(settings, { clock, random: randomBytes, log: createLogger("error", process.stderr) });
  const observer = new pg.Client(databaseUrl);
  try {
    await observer.connect();
    await importHistory(await composeCore(store, settings, readingOnly(createStripeClient(settings, systemClock))), {
      actor: "cli:simulate",
    });
    const owners = await world.sql(
      "SELECT stripe_account_id, id FROM sellers UNION ALL SELECT stripe_account_id, seller_id FROM seller_former_accounts",
    );
    const sellerIds = JSON.stringify(Object.fromEntries(owners.map((row) => [row.stripe_account_id, row.id])));
    const first = JSON.stringify(await world.sql(figuresOfFirst));
    const second = JSON.stringify((await observer.query(figuresOfSecond, [sellerIds])).rows);
    const { checks } = await runChecks(store, allChecks(store));
    return [
      ...(first === second
        ? []
        : [`Not true: an import has the same balance, fees and transfers. ${second} is not ${first}`]),
      ...checks.flatMap(({ name, faults: [fault] }) =>
        fault ? `check ${name} after an import: ${fault.subject} ${fault.detail}` : [],
      ),
    ];
  } finally {
    await Promise.all([observer.end(), store.close()]);
  }
}
