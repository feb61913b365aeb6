import { randomBytes } from "node:crypto";
import { test as base, expect, inject } from "vitest";
import { connect, databaseUrl, migratedTemplate, runSql } from "./sql.ts";

export type Database = Awaited<ReturnType<typeof createDatabase>>;

export const newDatabaseName = () => `test_${randomBytes(8).toString("hex")}`;

export async function createDatabase({
  name = newDatabaseName(),
  template = migratedTemplate,
  clusterUrl = inject("clusterUrl"),
} = {}) {
  await runSql(clusterUrl, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  const url = databaseUrl(clusterUrl, name);
  const sql = (text: string, values?: unknown[]) => runSql(url, text, values);
  const count = async (from: string) => Number((await sql(`SELECT count(*) FROM ${from}`))[0]?.count);
  const waiting = "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
  return {
    url,
    sql,
    count,
    async drop() {
      await runSql(clusterUrl, `DROP DATABASE ${name} WITH (FORCE)`);
    },

    refuseConnections: () =>
      runSql(clusterUrl, `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`).then(() =>
        runSql(clusterUrl, `SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '${name}'`),
      ),

    /** Makes every insert into a table raise, until the function that this returns is called. */
    async breakInserts(table: string, sqlState = "P0001") {
      await sql(`
        CREATE FUNCTION fail_${table}() RETURNS trigger LANGUAGE plpgsql AS
          $$ BEGIN RAISE EXCEPTION 'planted fault' USING ERRCODE = '${sqlState}'; END $$;
        CREATE TRIGGER planted BEFORE INSERT ON ${table} EXECUTE FUNCTION fail_${table}()`);
      return () => sql(`DROP FUNCTION fail_${table} CASCADE`);
    },

    /** Stops every transaction at its first write to a table, which is how a test gets into the middle of one. */
    async blockWrites(table: string) {
      const client = await connect(url);
      await client.query(`BEGIN; LOCK TABLE ${table} IN SHARE MODE`);
      return {
        reached: (waiters = 1) => expect.poll(() => count(waiting)).toBeGreaterThanOrEqual(waiters),
        cutWaiters: () => sql(`SELECT pg_terminate_backend(pid) FROM ${waiting}`),
        release: () => client.end(),
      };
    },
  };
}

/** For tests that need PostgreSQL alone: `database` is migrated and `emptyDatabase` is not. */
export const test = base
  .extend("database", async ({}, { onCleanup }) => {
    const database = await createDatabase();
    onCleanup(() => database.drop());
    return database;
  })
  .extend("emptyDatabase", async ({}, { onCleanup }) => {
    const database = await createDatabase({ template: "template0" });
    onCleanup(() => database.drop());
    return database;
  });

/** What PostgreSQL's error says when a named constraint or trigger refuses a statement. */
export const violating = (constraint: string) => ({ constraint });
