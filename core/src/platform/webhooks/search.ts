import { sql } from "drizzle-orm";
import type { LookUps } from "../database/search.ts";

/** An outbound event leads to what it is about. */
export const webhookLookUps: LookUps = (text) => {
  const about = (prefix: string) => [
    sql`SELECT subject_id FROM webhook_events WHERE id = ${text} AND starts_with(subject_id, ${prefix})`,
  ];
  return { orders: about("ord"), customers: about("cst"), sellers: about("sel") };
};
