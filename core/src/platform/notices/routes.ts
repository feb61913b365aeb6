import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { notices } from "@moneyspine/db";
import { eq, isNotNull, isNull, type SQL } from "drizzle-orm";
import { audit } from "../audit/record.ts";
import { listPage } from "../database/list.ts";
import { atomicRoute, route, type Route } from "../http/route.ts";
import type { ConfiguredStore } from "../store.ts";
import { noticeView } from "./notice.ts";

export function noticeRoutes(store: ConfiguredStore): Route[] {
  const { db } = store;
  return [
    route(api.listNotices, async ({ query }) => {
      const inState = query.state === "open" ? isNull(notices.resolvedAt) : isNotNull(notices.resolvedAt);
      const read = async (where: SQL) => (await db.select().from(notices).where(where)).map(noticeView);
      return listPage(store, query, { id: notices.id, time: notices.raisedAt, filters: [inState], read });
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
