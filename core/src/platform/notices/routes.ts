import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { notices } from "@moneyspine/db";
import { and, desc, eq, isNotNull, isNull } from "drizzle-orm";
import { audit } from "../audit/record.ts";
import { byId, olderThan, toPage } from "../database/paging.ts";
import { atomicRoute, route, type Route } from "../http/route.ts";
import type { Store } from "../store.ts";
import { noticeView } from "./notice.ts";

export function noticeRoutes({ db }: Store): Route[] {
  return [
    route(api.listNotices, async ({ query }) => {
      const inState = query.state === "open" ? isNull(notices.resolvedAt) : isNotNull(notices.resolvedAt);
      const rows = await db
        .select()
        .from(notices)
        .where(and(inState, olderThan(notices.id, query.cursor)))
        .orderBy(desc(notices.id))
        .limit(query.limit + 1);
      return toPage(rows.map(noticeView), query.limit, byId);
    }),
    atomicRoute(api.resolveNotice, async (tx, { params, body, caller }) => {
      const [notice] = await tx.select().from(notices).where(eq(notices.id, params.id)).for("update");
      if (!notice) throw new Refusal("not_found", `There is no notice ${params.id}.`);
      if (notice.resolvedAt) return noticeView(notice);
      await tx.update(notices).set({ resolvedAt: tx.now }).where(eq(notices.id, notice.id));
      await audit(tx, { actor: caller, action: "notice.resolved", subjectId: notice.id, reason: body.reason });
      return noticeView({ ...notice, resolvedAt: tx.now });
    }),
  ];
}
