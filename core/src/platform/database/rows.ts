import { eq, getTableColumns, getTableName, type SQL } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { one, type Queries } from "./pool.ts";
import { prepared, type Given } from "./prepared.ts";
import type { Tx } from "./transaction.ts";

// One row at a time, by prepared statements. There is one statement for each set of columns that is ever written.

type Keyed = PgTable & { id: PgColumn };
type Row<Table extends PgTable> = Table["$inferSelect"];
type Build = (db: Queries, values: Record<string, SQL>, id: SQL) => ReturnType<Parameters<typeof prepared>[0]>;

const statements = new Map<string, (db: Queries, values: Record<string, unknown>) => Promise<unknown>>();

async function run<Result>(db: Queries, verb: string, table: PgTable, row: object, id: string | null, build: Build) {
  const values: Record<string, unknown> = {};
  for (const [name, column] of Object.entries(getTableColumns(table))) {
    const value: unknown = Reflect.get(row, name);
    if (value !== undefined) values[name] = value === null ? null : column.mapToDriverValue(value);
  }
  const names = Object.keys(values);
  const shape = `${verb} ${getTableName(table)} ${names.join()}`;
  const standIns = (given: Given<string>) => Object.fromEntries(names.map((name) => [name, given[name]]));
  const statement =
    statements.get(shape) ??
    prepared((on, given: Given<"$id">) => build(on, standIns(given) as Given<string>, given.$id));
  statements.set(shape, statement);
  return (await statement(db, { ...values, $id: id })) as Result[];
}

/** The row must exist. */
export async function readRow<Table extends Keyed>(db: Queries, table: Table, id: string): Promise<Row<Table>> {
  const from: Keyed = table;
  return one(await run(db, "read", table, {}, id, (on, _, key) => on.select().from(from).where(eq(from.id, key))));
}

/** The row must exist. A change that is undefined keeps its value. */
export async function updateRow<Table extends Keyed>(
  db: Queries,
  table: Table,
  id: string,
  changes: Partial<Row<Table>>,
): Promise<Row<Table>> {
  const into: Keyed = table;
  return one(
    await run(db, "update", table, changes, id, (on, set, key) =>
      on.update(into).set(set).where(eq(into.id, key)).returning(),
    ),
  );
}

/** Returns the row with its defaults filled in. */
export async function insertRow<Table extends PgTable>(
  db: Queries,
  table: Table,
  row: Table["$inferInsert"],
): Promise<Row<Table>> {
  return one(
    await run(db, "insert", table, row, null, (on, values) => on.insert<PgTable>(table).values(values).returning()),
  );
}

/** As `insertRow`, for a row that is not needed back. It goes with the transaction's next statement. */
export function appendRow<Table extends PgTable>(tx: Tx, table: Table, row: Table["$inferInsert"]): void {
  tx.pipeline(run(tx, "append", table, row, null, (on, values) => on.insert<PgTable>(table).values(values)));
}

/** As `updateRow`, in the same way. */
export function changeRow<Table extends Keyed>(tx: Tx, table: Table, id: string, changes: Partial<Row<Table>>): void {
  const into: Keyed = table;
  tx.pipeline(
    run(tx, "change", table, changes, id, (on, set, key) => on.update(into).set(set).where(eq(into.id, key))),
  );
}
