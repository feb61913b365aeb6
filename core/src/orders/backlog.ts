import { orders } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { dueBy, type Backlog } from "../platform/jobs/backlog.ts";

export const orderBacklog: Backlog = (now) => ({
  expire_orders: dueBy(now, orders.expiresAt, eq(orders.state, "pending")),
});
