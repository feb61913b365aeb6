import { Refusal, type WorkerReadiness } from "@moneyspine/contract";
import type { Context } from "hono";
import { callProcessEvent } from "./core.ts";
import { failureCode } from "./log.ts";
import { checkAllSettings, checkoutSettings, type EdgeEnv } from "./settings.ts";
import { rehearseDelivery } from "./webhooks/inbox.ts";

/** Takes both steps of a delivery, with an event that does not exist. Nothing is stored. */
export async function reportReadiness(c: Context<EdgeEnv>): Promise<Response> {
  checkAllSettings(c.env);
  // Anybody can ask, and each answer takes a database connection. So all callers share one allowance.
  const { success } = await checkoutSettings(c.env).rateLimit.limit({ key: "readiness" });
  if (!success) throw new Refusal("rate_limited");

  const eventId = `evt_${c.get("requestId")}`;
  const [core, database] = await Promise.all([
    reachCore(c, eventId).catch(() => "unreachable"),
    rehearseDelivery(c.env.host, eventId).then(
      (mark) => ({ database: "ok", connection_mark: mark }),
      (error: unknown) => ({ database: failureCode(error), connection_mark: null }),
    ),
  ]);
  const readiness: WorkerReadiness = { core, ...database };
  return c.json(readiness, core === "ok" && readiness.database === "ok" ? 200 : 503);
}

/** Only the core, having accepted the key and looked in its inbox, says that it has no event of this id. */
async function reachCore(c: Context<EdgeEnv>, eventId: string): Promise<string> {
  const response = await callProcessEvent(c, eventId);
  const problem: unknown = await response.json().catch(() => undefined);
  if (typeof problem === "object" && problem !== null && "code" in problem && "detail" in problem) {
    if (problem.code === "not_found" && String(problem.detail).includes(eventId)) return "ok";
    if (problem.code === "unauthorized" || problem.code === "forbidden") return "key_refused";
  }
  return `answered_${response.status}`;
}
