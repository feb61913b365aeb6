import * as api from "@moneyspine/contract/api";
import { lastCheck } from "@moneyspine/db";
import type { Queries } from "../database/pool.ts";
import type { CheckReport } from "./check.ts";

/** What the checks found when the job or an operator last ran them. */
export async function lastCheckReport(db: Queries): Promise<CheckReport | undefined> {
  const [last] = await db.select().from(lastCheck);
  return api.CheckReport.optional().parse(last?.report);
}
