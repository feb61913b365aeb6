import { serveCore } from "@harness/command.ts";
import { publishGig, seats } from "@harness/marketplace.ts";
import { test, times } from "@harness/shop.ts";
import { connect } from "@harness/sql.ts";
import { migrationsDirectory } from "@moneyspine/cli/paths";
import { migrate, readMigrations } from "@moneyspine/db";
import { expect, onTestFinished } from "vitest";

/** What a next release might add: a column on every table, and a table. */
const next = {
  name: "9999_next",
  checksum: "next",
  isAdditive: true,
  preflight: "",
  up: `
    DO $$ DECLARE name text; BEGIN
      FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1 LOOP
        EXECUTE format('ALTER TABLE %I ADD COLUMN added integer NOT NULL DEFAULT 7', name);
      END LOOP;
    END $$;
    CREATE TABLE added (order_id text REFERENCES orders)`,
  postflight: "",
  down: "",
};

test("a core serves while the next release's additive migration waits and runs, and starts again after it", async ({
  shop,
}) => {
  const { database } = shop;
  await publishGig(shop, { capacity: 1000 });
  const buyTwo = (name: string) => Promise.all(times(2, (index) => shop.buy({ customer: name + index, ...seats() })));
  await buyTwo("before");
  // An export, which keeps the migration waiting for the ledger.
  const reader = await connect(database.url);
  onTestFinished(() => reader.end());
  await reader.query("BEGIN; SELECT FROM ledger_entries");

  const migrating = migrate(database.url, [...(await readMigrations(migrationsDirectory)), next]);
  await expect
    .poll(() => database.count("pg_locks WHERE NOT granted AND mode = 'AccessExclusiveLock'"))
    .toBeGreaterThan(0);
  await buyTwo("while it waits");
  await reader.query("COMMIT");
  await buyTwo("while it runs");
  expect(await migrating).toEqual([next.name]);
  await buyTwo("after");

  const restarted = await serveCore(shop.environment);
  shop.edge.routeTo(restarted.forward);
  await buyTwo("after a restart");
  await restarted.stop();
  shop.edge.routeTo((request) => shop.core().app.fetch(request));

  expect(await database.count("orders WHERE state = 'paid'")).toBe(10);
  expect(await shop.findings()).toEqual([]);
});
