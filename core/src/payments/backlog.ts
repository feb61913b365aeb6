import { paymentAttempts, payments } from "@moneyspine/db";
import { dueBy, type Backlog } from "../platform/jobs/backlog.ts";

export const paymentBacklog: Backlog = (now) => ({
  finish_intents: dueBy(now, paymentAttempts.checkAt),
  resolve_unapplied_payments: dueBy(now, payments.resolveAt),
});
