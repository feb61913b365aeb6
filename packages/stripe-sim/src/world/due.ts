import { lapseKey } from "../api/idempotency.ts";
import { releaseFunds } from "../balance/transactions.ts";
import { finishCapture } from "../charges/capture.ts";
import { expireIfOpen } from "../checkout/expire.ts";
import { openDispute } from "../disputes/lifecycle.ts";
import { finishRefund } from "../refunds/finish.ts";
import { collectIfDue } from "../subscriptions/collect.ts";
import { endPeriod, warnOfTrialEnd } from "../subscriptions/renew.ts";
import type { Task } from "./state.ts";
import type { World } from "./world.ts";

const tasks: Record<Task["name"], (world: World, subject: string) => void> = {
  expire_session: expireIfOpen,
  finish_capture: finishCapture,
  open_dispute: (world, chargeId) => openDispute(world, chargeId),
  fail_refund: (world, refundId) => finishRefund(world, refundId, "failed"),
  release_funds: releaseFunds,
  lapse_key: lapseKey,
  end_period: endPeriod,
  warn_of_trial_end: warnOfTrialEnd,
  collect_invoice: collectIfDue,
};

/** Runs each task at its own time, so that one long jump of the clock ends where many short ones would. */
export function runDue(world: World): void {
  const { agenda } = world.state;
  for (let task = agenda[0]; task && task.at <= world.now; task = agenda[0]) {
    agenda.shift();
    tasks[task.name]({ ...world, now: task.at, account: task.account }, task.subject);
  }
}
