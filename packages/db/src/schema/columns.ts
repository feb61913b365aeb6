import { sql, type SQL } from "drizzle-orm";
import { bigint, check, customType, timestamp, type AnyPgColumn } from "drizzle-orm/pg-core";

export const minor = (name: string) => bigint(name, { mode: "bigint" });

export const instant = (name: string) => timestamp(name, { withTimezone: true, precision: 3 });

/** The `currency_code` domain: three upper-case letters. */
export const currencyCode = customType<{ data: string }>({ dataType: () => "currency_code" });

export const bytes = customType<{ data: Buffer }>({ dataType: () => "bytea" });

export function quotedList(values: readonly string[]): SQL {
  return sql.raw(values.map((value) => `'${value}'`).join(", "));
}

/** A CHECK rather than an enum type, because a migration can widen or narrow it inside its one transaction. */
export function closedSet(table: string, column: AnyPgColumn, values: readonly string[]) {
  return check(`${table}_${column.name}_known`, sql`${column} IN (${quotedList(values)})`);
}
