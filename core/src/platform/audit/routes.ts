import * as api from "@moneyspine/contract/api";
import { auditRecords } from "@moneyspine/db";
import { listPage } from "../database/list.ts";
import { matches } from "../database/paging.ts";
import { route, type Route } from "../http/route.ts";
import type { ConfiguredStore } from "../store.ts";

export function auditRoutes(store: ConfiguredStore): Route[] {
  const { id, actor, action, subjectId, currency, amountMinor, direction, reason, recordedAt } = auditRecords;
  const view = {
    id,
    actor,
    action,
    subject_id: subjectId,
    currency,
    amount_minor: amountMinor,
    direction,
    reason,
    recorded_at: recordedAt,
  };
  return [
    route(api.listAuditRecords, ({ query }) =>
      listPage(store, query, {
        id,
        time: recordedAt,
        filters: [
          matches(subjectId, query.subject_id),
          matches(action, query.action),
          matches(actor, query.actor),
          matches(direction, query.direction),
        ],
        read: (where) => store.db.select(view).from(auditRecords).where(where),
      }),
    ),
  ];
}
