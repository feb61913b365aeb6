import { disputes } from "@moneyspine/db";
import { inArray, sql } from "drizzle-orm";
import type { Queries } from "../../platform/database/pool.ts";

export const isUndecided = inArray(disputes.state, ["inquiry", "open"]);

/** The one that must be answered soonest comes first. */
export const undecidedDisputes = (db: Queries, limit: number) =>
  db
    .select({ dispute: disputes, total: sql`count(*) OVER ()`.mapWith(Number) })
    .from(disputes)
    .where(isUndecided)
    .orderBy(disputes.respondBy)
    .limit(limit);
