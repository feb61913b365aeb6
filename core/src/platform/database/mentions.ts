import { sql, type SQL, type SQLWrapper } from "drizzle-orm";

/** Whether JSON text holds one of these ids as a string. It reads the text once, however many ids there are. */
export const mentionsId = (json: SQLWrapper, ids: readonly string[]): SQL =>
  sql`EXISTS (SELECT FROM regexp_split_to_table(${json}, '"') AS part WHERE part IN (SELECT unnest(${sql.param(ids)}::text[])))`;
