import { setTimeout } from "node:timers/promises";
import pg from "pg";
import { MigrationError, type Migration } from "./files.ts";
import { compareHistory, describeDrift, type AppliedMigration, type MigrationStatus } from "./history.ts";

export async function migrationStatus(databaseUrl: string, files: readonly Migration[]): Promise<MigrationStatus[]> {
  return connected(databaseUrl, async (client) => compareHistory(files, await readHistory(client)));
}

/** Applies what is pending, each migration in one transaction, and returns the names. */
export async function migrate(databaseUrl: string, files: readonly Migration[]): Promise<string[]> {
  return exclusively(databaseUrl, files, async (client, applied) => {
    const pending = files.slice(applied.length);
    for (const migration of pending) {
      await runSteps(client, migration, ["preflight", "up", "postflight"], {
        text: "INSERT INTO schema_migrations (name, checksum, additive) VALUES ($1, $2, $3)",
        values: [migration.name, migration.checksum, migration.isAdditive],
      });
    }
    return pending.map(({ name }) => name);
  });
}

/** Reverts the newest applied migration and returns its name, or null if none is applied. */
export async function revertLastMigration(databaseUrl: string, files: readonly Migration[]): Promise<string | null> {
  return exclusively(databaseUrl, files, async (client, applied, newer) => {
    if (newer) throw new MigrationError(`Migration ${newer} is a later release's. Revert it with that release first.`);
    const last = applied.at(-1);
    if (!last) return null;
    await runSteps(client, last, ["down"], {
      text: "DELETE FROM schema_migrations WHERE name = $1",
      values: [last.name],
    });
    return last.name;
  });
}

type Step = "preflight" | "up" | "postflight" | "down";

/**
 * While a migration waits for a table, every query on that table waits behind it. So an additive one, which runs under
 * traffic, gives up soon and tries again. It gives up before PostgreSQL looks for a deadlock, which a core might lose.
 */
const lockWait = { milliseconds: 500, pauseMilliseconds: 1000, maxTries: 200 };
const lostLockSqlStates = ["55P03", "40P01"];

async function runSteps(client: pg.Client, migration: Migration, steps: readonly Step[], record: pg.QueryConfig) {
  for (let tries = 1; ; tries++) {
    await client.query("BEGIN");
    if (migration.isAdditive) await client.query(`SET LOCAL lock_timeout = ${lockWait.milliseconds}`);
    const failure = await firstFailure(client, migration, steps);
    if (!failure) break;
    await client.query("ROLLBACK");
    const { step, error } = failure;
    if (!lostLockSqlStates.includes(error.code ?? "") || tries === lockWait.maxTries)
      throw new MigrationError(
        `Migration ${migration.name} stopped in ${step}.sql and changed nothing: ${error.message}`,
      );
    await setTimeout(lockWait.pauseMilliseconds);
  }
  await client.query(record);
  await client.query("COMMIT");
}

async function firstFailure(client: pg.Client, migration: Migration, steps: readonly Step[]) {
  for (const step of steps) {
    try {
      await client.query(migration[step]);
    } catch (error) {
      if (!(error instanceof pg.DatabaseError)) throw error;
      return { step, error };
    }
  }
  return undefined;
}

/** A second runner waits here, then finds the work done. The lock goes with the connection, should the holder die. */
function exclusively<T>(
  databaseUrl: string,
  files: readonly Migration[],
  work: (client: pg.Client, applied: readonly Migration[], newer: string | undefined) => Promise<T>,
): Promise<T> {
  return connected(databaseUrl, async (client) => {
    await client.query("SELECT pg_advisory_lock(hashtextextended('moneyspine:migrations', 0))");
    await client.query(`CREATE TABLE IF NOT EXISTS schema_migrations (
      name text PRIMARY KEY,
      checksum text NOT NULL,
      applied_at timestamptz NOT NULL DEFAULT now()
    )`);
    await client.query("ALTER TABLE schema_migrations ADD IF NOT EXISTS additive boolean");
    const history = await readHistory(client);
    const statuses = compareHistory(files, history);
    const drift = describeDrift(statuses);
    if (drift.length > 0) throw new MigrationError(drift.join("\n"));
    return work(client, files.slice(0, history.length), statuses.findLast(({ state }) => state === "newer")?.name);
  });
}

async function readHistory(client: pg.Client): Promise<AppliedMigration[]> {
  const table = await client.query("SELECT WHERE to_regclass('schema_migrations') IS NOT NULL");
  if (table.rowCount === 0) return [];
  // An earlier release's runner made the table without the last column.
  const text = `SELECT name, checksum, to_jsonb(applied) @> '{"additive": true}' AS "isAdditive" FROM schema_migrations AS applied`;
  return (await client.query<AppliedMigration>(text)).rows;
}

export async function connected<T>(databaseUrl: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new pg.Client({ connectionString: databaseUrl, connectionTimeoutMillis: 10_000 });
  // A lost connection also rejects the query in flight, which is where it gets reported.
  client.on("error", () => {});
  await client.connect().catch((error: NodeJS.ErrnoException) => {
    throw new MigrationError(`DATABASE_URL: the database could not be reached (${error.message || error.code})`);
  });
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}
