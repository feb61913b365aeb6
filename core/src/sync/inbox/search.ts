import { stripeEvents } from "@moneyspine/db";
import { getTableColumns, inArray, sql } from "drizzle-orm";
import type { Queries } from "../../platform/database/pool.ts";
import type { LookUps } from "../../platform/database/search.ts";
import { eventView } from "./event.ts";

export const inboxLookUps: LookUps = (_text, hasId) => ({
  inbox: [sql`SELECT stripe_event_id FROM stripe_events WHERE ${hasId("stripe_event_id")}`],
});

export async function eventsAbout(db: Queries, objectIds: string[]) {
  const { body: _body, ...columns } = getTableColumns(stripeEvents);
  return (await db.select(columns).from(stripeEvents).where(inArray(stripeEvents.objectId, objectIds))).map(eventView);
}
