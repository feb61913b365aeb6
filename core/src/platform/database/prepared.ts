import { hash } from "node:crypto";
import { sql, type SQL } from "drizzle-orm";
import type { Queries } from "./pool.ts";

/** Stand-ins for the values that a prepared statement is given each time. Each goes to the driver as it is. */
export type Given<Name extends string> = Record<Name, SQL>;

interface Statement<Result> {
  execute(values: Record<string, unknown>): Promise<Result>;
}

const standIns = new Proxy({}, { get: (_, name: string) => sql`${sql.placeholder(name)}` });

interface Query<Result> {
  toSQL(): { sql: string };
  prepare(name: string): Statement<Result>;
}

/** Named by its text, so that a name means one thing in every core, even if a pooler mixes up their connections. */
const prepare = <Result>(query: Query<Result>) => query.prepare(hash("sha1", query.toSQL().sql));

/**
 * A statement of a hot path. It is built and planned once for each connection, which costs more than running it does.
 * Its one plan serves every value, so it should find its rows by key.
 *
 * @example
 * const byKey = prepared((db, { key }: Given<"key">) => db.select().from(orders).where(eq(orders.idempotencyKey, key)));
 * const [order] = await byKey(tx, { key });
 */
export function prepared<Result, Name extends string = never>(
  build: (db: Queries, given: Given<Name>) => Query<Result>,
) {
  const byConnection = new WeakMap<object, Statement<Result>>();
  return (db: Queries, values: Record<Name, unknown>): Promise<Result> => {
    const statement = byConnection.get(db.$client) ?? prepare(build(db, standIns as Given<Name>));
    byConnection.set(db.$client, statement);
    return statement.execute(values);
  };
}
