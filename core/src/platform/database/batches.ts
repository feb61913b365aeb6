import { getTableColumns, getTableName, sql, type SQL } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { byId } from "./paging.ts";
import type { Queries } from "./pool.ts";

// Many rows in one statement with one parameter. A parameter for each value takes longer to build than to run.

/** The rows as a table named `given`. Every row has the fields of the first. */
function asTable(table: PgTable, rows: readonly object[]): { names: string[]; given: SQL } {
  const columns = Object.entries<PgColumn>(getTableColumns(table)).filter(([field]) => field in (rows[0] ?? {}));
  const written = rows.map((row) =>
    Object.fromEntries(
      columns.map(([field, { name }]) => {
        const value: unknown = Reflect.get(row, field);
        return [name, typeof value === "bigint" ? String(value) : value];
      }),
    ),
  );
  return {
    names: columns.map(([, { name }]) => name),
    given: sql`jsonb_populate_recordset(NULL::${sql.identifier(getTableName(table))}, ${JSON.stringify(written)}) AS given`,
  };
}

/** Inserts the rows that conflict with none, in their order. Returns what `key` is for each of those. */
export async function insertNewRows<Table extends PgTable>(
  db: Queries,
  key: PgColumn,
  table: Table,
  rows: readonly Table["$inferInsert"][],
): Promise<Set<string>> {
  if (rows.length === 0) return new Set();
  const { names, given } = asTable(table, rows);
  const list = sql.join(
    names.map((name) => sql.identifier(name)),
    sql`, `,
  );
  const added = await db.execute<{ id: string }>(
    sql`INSERT INTO ${table} (${list}) SELECT ${list} FROM ${given} ON CONFLICT DO NOTHING RETURNING ${key}::text AS id`,
  );
  return new Set(added.rows.map(byId));
}

export async function updateRows<Table extends PgTable & { id: PgColumn }>(
  db: Queries,
  table: Table,
  rows: readonly (Partial<Table["$inferSelect"]> & { id: string })[],
): Promise<void> {
  if (rows.length === 0) return;
  const { names, given } = asTable(table, rows);
  const changes = sql.join(
    names.filter((name) => name !== "id").map((name) => sql`${sql.identifier(name)} = given.${sql.identifier(name)}`),
    sql`, `,
  );
  await db.execute(sql`UPDATE ${table} SET ${changes} FROM ${given} WHERE ${table.id} = given.id`);
}

/** After a bulk load the planner knows nothing of the table until autovacuum comes by, which can be minutes later. */
export async function analyzeIfGrown(db: Queries, table: PgTable): Promise<void> {
  const { rows } = await db.execute(sql`
    SELECT FROM pg_class WHERE oid = ${getTableName(table)}::regclass AND pg_relation_size(oid) / 8192 > 2 * relpages + 200`);
  if (rows.length > 0) await db.execute(sql`ANALYZE ${table}`);
}
