import * as api from "@moneyspine/contract/api";
import { auditRecords } from "@moneyspine/db";
import { and, desc } from "drizzle-orm";
import { byId, matches, olderThan, toPage } from "../database/paging.ts";
import { route, type Route } from "../http/route.ts";
import type { Store } from "../store.ts";

export function auditRoutes({ db }: Store): Route[] {
  return [
    route(api.listAuditRecords, async ({ query }) => {
      const records = await db
        .select({
          id: auditRecords.id,
          actor: auditRecords.actor,
          action: auditRecords.action,
          subject_id: auditRecords.subjectId,
          reason: auditRecords.reason,
          recorded_at: auditRecords.recordedAt,
        })
        .from(auditRecords)
        .where(and(olderThan(auditRecords.id, query.cursor), matches(auditRecords.subjectId, query.subject_id)))
        .orderBy(desc(auditRecords.id))
        .limit(query.limit + 1);
      return toPage(records, query.limit, byId);
    }),
  ];
}
