import { refunds } from "@moneyspine/db";
import { inArray } from "drizzle-orm";
import { dueBy, type Backlog } from "../platform/jobs/backlog.ts";

export const refundBacklog: Backlog = (now) => ({
  finish_refunds: dueBy(now, refunds.checkAt, inArray(refunds.state, ["requested", "pending"])),
});
