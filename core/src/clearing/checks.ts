import { sql } from "drizzle-orm";
import { postedTo } from "../ledger/checks.ts";
import type { Check } from "../platform/checks/check.ts";
import { addSeconds } from "../platform/clock.ts";
import type { Queries } from "../platform/database/pool.ts";
import { inTransitSeconds } from "./book.ts";
import { openClearing } from "./breaks.ts";

export const reconciliationChecks = (db: Queries): Check[] => [
  {
    name: "stripe_movements_match_ledger",
    query: () => sql`
      SELECT reference_id AS subject, format('its net is %s, and the ledger has %s', coalesce(net, 0), coalesce(minor, 0)) AS detail
      FROM (SELECT id AS reference_id, amount_minor - fee_minor AS net FROM balance_transactions) AS imported
      FULL JOIN ${postedTo(["stripe_balance", "opening_balance"], ["stripe_movement"])} AS posted USING (reference_id)
      WHERE coalesce(net, 0) <> coalesce(minor, 0)`,
  },
  {
    name: "clearing_returns_to_zero",
    query: (now) => sql`
      SELECT object_id AS subject, format('has %s %s left in clearing', amount_minor, currency) AS detail
      FROM ${openClearing(db)} AS open WHERE recorded_at < ${addSeconds(now, -inTransitSeconds)}
        AND NOT (object_id LIKE 'py\\_%' AND EXISTS (SELECT FROM payment_intents WHERE state = 'processing')
                 AND NOT EXISTS (SELECT FROM payments WHERE provider = 'stripe' AND provider_charge_id = object_id))`,
  },
];
