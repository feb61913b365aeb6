import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { resolvePeriod } from "../../ledger/periods/period.ts";
import { sellerAt } from "../../marketplace/sellers/seller.ts";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { route, type Call, type Route } from "../../platform/http/route.ts";
import type { ConfiguredStore } from "../../platform/store.ts";
import { sellerStatement, statementCsv } from "./statement.ts";

export function statementRoutes({ snapshot, settings }: ConfiguredStore): Route[] {
  const timeZone = settings.BUSINESS_TIME_ZONE;
  const read = (externalId: string | undefined, query: Call<typeof api.getStatement>["query"]) =>
    snapshot(async (tx) => {
      const { currency, period, through } = query;
      const [firstDay, exactFrom] = query.from instanceof Date ? [undefined, query.from] : [query.from];
      const [untilDay, exactUntil] = query.until instanceof Date ? [undefined, query.until] : [query.until];
      const days = await resolvePeriod(tx, { period, from: firstDay, through, until: untilDay }, timeZone, tx.now);
      const from = exactFrom ?? days.starts_at ?? new Date(0);
      // Stripe dates its balance transactions by its own clock, which may be a little ahead.
      const until = exactUntil ?? ((period ?? through ?? untilDay) ? days.ends_at : addSeconds(tx.now, minuteSeconds));
      if (from >= until) throw Refusal.ofField("invalid_request", "from", "must be before until");
      return sellerStatement(tx, await sellerAt(tx, { external_id: externalId ?? "" }), { currency, from, until });
    });
  const readCsv: (...call: Parameters<typeof read>) => Promise<string> = async (externalId, query) =>
    statementCsv(await read(externalId, query), query.local_times === "true" ? timeZone : "UTC");
  return [
    route(api.getStatement, ({ params, query }) => read(params.external_id, query)),
    route(api.getStatementCsv, ({ params, query }) => readCsv(params.external_id, query)),
    route(api.sellerGetStatement, ({ seller, query }) => read(seller, query)),
    route(api.sellerGetStatementCsv, ({ seller, query }) => readCsv(seller, query)),
  ];
}
