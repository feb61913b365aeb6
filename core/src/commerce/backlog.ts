import { autoRenewals, carts, entitlements } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { dueBy, type Backlog } from "../platform/jobs/backlog.ts";

export const commerceBacklog: Backlog = (now) => ({
  renew_plans: dueBy(now, autoRenewals.dueAt),
  update_entitlements: dueBy(now, entitlements.changesAt),
  buy_carts: dueBy(now, carts.checkAt, eq(carts.state, "open")),
});
