import { cancellationResults } from "@moneyspine/db";
import { and, eq } from "drizzle-orm";
import type { Queries } from "../../platform/database/pool.ts";

/** The orders that the cancellation of an event could not refund. */
export const refusedRefunds = (db: Queries, eventId: string, limit: number) =>
  db
    .select()
    .from(cancellationResults)
    .where(and(eq(cancellationResults.eventId, eventId), eq(cancellationResults.outcome, "refused")))
    .limit(limit);
