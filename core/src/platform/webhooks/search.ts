import { sql } from "drizzle-orm";
import type { LookUps } from "../database/search.ts";

/** An outbound event leads to what it is about. */
export const webhookLookUps: LookUps = (_text, hasId) => {
  const about = (prefix: string) => [
    sql`SELECT subject_id FROM webhook_events WHERE ${hasId("id")} AND starts_with(subject_id, ${prefix})`,
  ];
  return { orders: about("ord"), customers: about("cst"), sellers: about("sel") };
};
