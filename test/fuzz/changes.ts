import type { Database } from "@harness/database.ts";
import { connect } from "@harness/sql.ts";
import { onTestFinished } from "vitest";

/** Returns a function that names the tables whose contents have changed since it was last called. */
export async function watchTables(database: Database): Promise<() => Promise<string[]>> {
  const client = await connect(database.url);
  onTestFinished(() => client.end());
  const tables = await database.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const digests = tables.map(
    ({ tablename }) =>
      `(SELECT sum(hashtextextended(whole::text, 0)) FROM ${String(tablename)} AS whole) AS ${String(tablename)}`,
  );
  const query = { name: "digests", text: `SELECT ${digests.join(", ")}` };
  const read = async () => (await client.query<Record<string, string | null>>(query)).rows[0] ?? {};

  let last = await read();
  return async () => {
    const before = last;
    last = await read();
    return Object.keys(last).filter((table) => last[table] !== before[table]);
  };
}
