import { Refusal } from "@moneyspine/contract";
import { eq, sql, type SQL } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { byId } from "./paging.ts";
import type { Queries } from "./pool.ts";

/** What a search can lead to. */
export type Subject =
  | "accounts"
  | "customers"
  | "disputes"
  | "events"
  | "imported-sales"
  | "inbox"
  | "orders"
  | "sellers";

/** The condition that one of these columns holds the id that was typed. */
export type HasId = (...columns: string[]) => SQL;

/** A noun's part in a search: for each subject, queries that select its ids. An index must answer each, or its table be small. */
export type LookUps = (text: string, hasId: HasId) => Partial<Record<Subject, SQL[]>>;

/** Each subject's newest hits come first. */
export async function search(db: Queries, parts: readonly LookUps[], text: string, limit: number, skipped: number) {
  async function hitsBy(isTyped: (column: SQL) => SQL) {
    const hasId: HasId = (...columns) =>
      sql`(${sql.join(
        columns.map((column) => isTyped(sql.raw(column))),
        sql` OR `,
      )})`;
    const selects = parts
      .flatMap((lookUps) => Object.entries(lookUps(text, hasId)))
      .flatMap(([subject, queries]) =>
        queries.map((query) => sql`SELECT ${subject}::text AS subject, id FROM (${query}) AS hit (id)`),
      );
    const { rows } = await db.execute<{ subject: Subject; id: string; total: number }>(sql`
      SELECT *, count(*) OVER ()::integer AS total FROM (${sql.join(selects, sql` UNION `)}) AS hits
      WHERE id IS NOT NULL ORDER BY subject, id DESC LIMIT ${limit} OFFSET ${skipped}`);
    return rows;
  }

  // Our own ids are in lower case. Stripe's are in both, and one in the wrong case is found only by reading whole tables.
  const hits = await hitsBy((column) => sql`${column} IN (${text}, lower(${text}))`);
  const mayBeStripes = /^[a-z]{2,6}_(test_|live_)?[a-z0-9]{14,}$/i.test(text);
  return hits.length === 0 && mayBeStripes ? hitsBy((column) => sql`lower(${column}) = lower(${text})`) : hits;
}

/** The distinct ids that these queries select. Each selects an array, which may hold nulls. */
export async function collectIds(db: Queries, queries: SQL[]): Promise<string[]> {
  const { rows } = await db.execute<{ id: string }>(
    sql`SELECT DISTINCT unnest(ids) AS id FROM (${sql.join(queries, sql` UNION ALL `)}) AS found (ids)`,
  );
  return rows.map(byId).filter(Boolean);
}

/** As `readRow`, for an id that came from outside and may name nothing. */
export async function rowWithId<Table extends PgTable & { id: PgColumn }>(db: Queries, table: Table, id: string) {
  const from: PgTable = table;
  const [row] = await db.select().from(from).where(eq(table.id, id));
  if (!row) throw new Refusal("not_found", `There is nothing with the id ${id}.`);
  return row as Table["$inferSelect"];
}
