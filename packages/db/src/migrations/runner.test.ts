import { cp, rm } from "node:fs/promises";
import { join } from "node:path";
import { scratchDirectory } from "@harness/command.ts";
import { test } from "@harness/database.ts";
import { expect } from "vitest";
import { readMigrations, type Migration } from "./files.ts";
import { migrate, migrationStatus, revertLastMigration } from "./runner.ts";

const directory = join(import.meta.dirname, "../../../../drizzle");
const released = await readMigrations(directory);

const making = (name: string, changes: Partial<Migration> = {}): Migration => ({
  name,
  checksum: name,
  isAdditive: false,
  preflight: "",
  up: `CREATE TABLE t${name} ()`,
  postflight: "",
  down: `DROP TABLE t${name}`,
  ...changes,
});

test("copies that start at once apply each migration once between them", async ({ emptyDatabase: { url } }) => {
  const runs = await Promise.all([migrate(url, released), migrate(url, released), migrate(url, released)]);
  expect(runs.flat()).toEqual(released.map(({ name }) => name));
});

test.for([
  ["merged late", [making("1"), making("2"), making("3")], "Migration 2 is not applied, but a later migration is."],
  ["edited", [making("1", { checksum: "other" }), making("3")], "Migration 1 was edited after it was applied."],
  ["missing", [making("3")], "Migration 1 is applied in this database, but this release has no such migration."],
] as const)("a migration that was %s stops the runner by name", async ([, files, message], { emptyDatabase }) => {
  await migrate(emptyDatabase.url, [making("1"), making("3")]);

  await expect(migrate(emptyDatabase.url, [...files, making("4")])).rejects.toThrow(message);
  await expect(revertLastMigration(emptyDatabase.url, files)).rejects.toThrow(message);
  expect(await emptyDatabase.count("schema_migrations")).toBe(2);
});

test("a later release's migration is tolerated only if it is additive, and only that release reverts it", async ({
  emptyDatabase: { url },
}) => {
  const [own, additive] = [making("1"), making("2", { isAdditive: true })];
  await migrate(url, [own, additive]);

  expect(await migrate(url, [own])).toEqual([]);
  expect((await migrationStatus(url, [own])).map(({ state }) => state)).toEqual(["applied", "newer"]);
  await expect(revertLastMigration(url, [own])).rejects.toThrow("Migration 2 is a later release's");
  await expect(migrate(url, [own, making("3")])).rejects.toThrow("Migration 2 is applied in this database, but");

  await migrate(url, [own, additive, making("3")]);
  await expect(migrate(url, [own])).rejects.toThrow("Migration 3 is applied in this database, but");
});

test.for(["preflight", "postflight"])(
  "a failed %s leaves nothing of its migration",
  async (step, { emptyDatabase }) => {
    const files = [making("1"), making("2", { [step]: "SELECT 1 / 0" })];

    await expect(migrate(emptyDatabase.url, files)).rejects.toThrow(`Migration 2 stopped in ${step}.sql`);
    expect(await emptyDatabase.count("pg_tables WHERE tablename = 't2'")).toBe(0);
    expect((await migrationStatus(emptyDatabase.url, files)).map(({ state }) => state)).toEqual(["applied", "pending"]);
  },
);

test.for(["DEFAULT now()", "NOT NULL"])(
  "the inbox cannot be made with processed_at %s",
  async (flaw, { emptyDatabase }) => {
    const flawed = released.map((migration) => ({
      ...migration,
      up: migration.up.replace("processed_at timestamptz(3),", `processed_at timestamptz(3) ${flaw},`),
    }));
    await expect(migrate(emptyDatabase.url, flawed)).rejects.toThrow("must be nullable and have no default");
  },
);

test("every migration of an unused database goes down, leaves nothing, and comes up again", async ({ database }) => {
  for (const { name } of released.toReversed()) expect(await revertLastMigration(database.url, released)).toBe(name);

  expect(await revertLastMigration(database.url, released)).toBeNull();
  expect(await database.count("pg_tables WHERE schemaname = 'public'")).toBe(1);
  expect(await database.count("pg_proc WHERE pronamespace = 'public'::regnamespace")).toBe(0);
  expect(await migrate(database.url, released)).toHaveLength(released.length);
});

test("going down refuses to destroy the ledger", async ({ database }) => {
  await database.sql(`
    INSERT INTO ledger_accounts (type, currency) VALUES ('bank', 'EUR'), ('sales', 'EUR');
    INSERT INTO ledger_transactions (effective_at, recorded_at, leg_count, type, reference_type, reference_id, idempotency_key)
    VALUES (now(), now(), 2, 'sale', 'order', 'ord_1', 'key');
    INSERT INTO ledger_entries (transaction_id, leg, account_id, amount_minor, currency, effective_at)
    VALUES (1, 1, 1, 5, 'EUR', now()), (1, 2, 2, -5, 'EUR', now())`);
  const allTheWay = async () => {
    while (await revertLastMigration(database.url, released));
  };

  await expect(allTheWay()).rejects.toThrow("refusing to destroy the rows of ledger_transactions");
  expect(await database.count("ledger_entries")).toBe(2);
});

test("a migration without one of its four files is refused by name", async () => {
  const copy = await scratchDirectory();
  await cp(directory, copy, { recursive: true });
  await rm(join(copy, "0003_ledger/down.sql"));
  await expect(readMigrations(copy)).rejects.toThrow("Migration 0003_ledger has no down.sql");
});
