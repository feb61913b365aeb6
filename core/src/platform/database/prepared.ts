import { sql, type SQL } from "drizzle-orm";
import type { Queries } from "./pool.ts";

/** Stand-ins for the values that a prepared statement is given each time. Each goes to the driver as it is. */
export type Given<Name extends string> = Record<Name, SQL>;

interface Statement<Result> {
  execute(values: Record<string, unknown>): Promise<Result>;
}

const standIns = new Proxy({}, { get: (_, name: string) => sql`${sql.placeholder(name)}` });

let statementCount = 0;

/**
 * A statement of a hot path. It is built and planned once for each connection, which costs more than running it does.
 * Its one plan serves every value, so it should find its rows by key.
 *
 * @example
 * const byKey = prepared((db, { key }: Given<"key">) => db.select().from(orders).where(eq(orders.idempotencyKey, key)));
 * const [order] = await byKey(tx, { key });
 */
export function prepared<Result, Name extends string = never>(
  build: (db: Queries, given: Given<Name>) => { prepare(name: string): Statement<Result> },
) {
  const name = `moneyspine_${++statementCount}`;
  const byConnection = new WeakMap<object, Statement<Result>>();
  return (db: Queries, values: Record<Name, unknown>): Promise<Result> => {
    const statement = byConnection.get(db.$client) ?? build(db, standIns as Given<Name>).prepare(name);
    byConnection.set(db.$client, statement);
    return statement.execute(values);
  };
}
