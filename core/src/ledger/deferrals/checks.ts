import { sql } from "drizzle-orm";
import type { Check } from "../../platform/checks/check.ts";
import { shortfalls } from "./release.ts";

export const deferralChecks: Check[] = [
  {
    name: "deferred_revenue_matches_schedules",
    query: () => sql`
      SELECT 'deferred_revenue ' || currency AS subject, format('is short by %s at the close of %s', minor, until) AS detail
      FROM ${shortfalls(sql`SELECT ends_at AS until FROM ledger_closes`)} WHERE minor <> 0`,
  },
];
