import { webhookDeliveries } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { dueBy, type Backlog } from "../jobs/backlog.ts";

export const webhookBacklog: Backlog = (now) => ({
  deliver_webhooks: dueBy(now, webhookDeliveries.nextAttemptAt, eq(webhookDeliveries.state, "pending")),
});
