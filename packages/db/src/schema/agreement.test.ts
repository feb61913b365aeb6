import { test, type Database } from "@harness/database.ts";
import { generateDrizzleJson, generateMigration } from "drizzle-kit/api";
import { expect } from "vitest";
import * as schema from "./index.ts";

/** Every column, constraint and index, as PostgreSQL itself words it. Triggers exist only in the migrations. */
async function describeSchema({ sql }: Database): Promise<unknown[]> {
  const rows = await sql(`
    WITH ours AS (
      SELECT oid, relname FROM pg_class
      WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relname <> 'schema_migrations'
    )
    SELECT concat_ws(' ', relname, attname, format_type(atttypid, atttypmod), attnotnull, attidentity,
                     pg_get_expr(adbin, adrelid)) AS fact
    FROM ours JOIN pg_attribute ON attrelid = ours.oid LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
    WHERE attnum > 0 AND NOT attisdropped
    UNION ALL
    SELECT concat_ws(' ', relname, conname, pg_get_constraintdef(pg_constraint.oid))
    FROM ours JOIN pg_constraint ON conrelid = ours.oid WHERE contype NOT IN ('t', 'n')
    UNION ALL
    SELECT pg_get_indexdef(indexrelid) FROM ours JOIN pg_index ON indrelid = ours.oid
    ORDER BY fact`);
  return rows.map(({ fact }) => fact);
}

test("the migrations build exactly the Drizzle schema", async ({ database, emptyDatabase }) => {
  // oxlint-disable-next-line typescript/no-unsafe-argument -- drizzle-kit's snapshot type does not resolve under Zod 4
  const statements = await generateMigration(generateDrizzleJson({}), generateDrizzleJson(schema));
  await emptyDatabase.sql(["CREATE DOMAIN currency_code AS text;", ...statements].join("\n"));

  const migrated = await describeSchema(database);
  expect(migrated).toContain("ledger_entries ledger_entries_not_zero CHECK ((amount_minor <> 0))");
  expect(migrated).toEqual(await describeSchema(emptyDatabase));
});
