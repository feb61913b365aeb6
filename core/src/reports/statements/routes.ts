import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { sellerAt } from "../../marketplace/sellers/seller.ts";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { route, type Call, type Route } from "../../platform/http/route.ts";
import type { Store } from "../../platform/store.ts";
import { sellerStatement, statementCsv } from "./statement.ts";

export function statementRoutes({ snapshot }: Store): Route[] {
  const read = (externalId: string | undefined, query: Call<typeof api.getStatement>["query"]) =>
    snapshot(async (tx) => {
      // Stripe dates its balance transactions by its own clock, which may be a little ahead.
      const { currency, from = new Date(0), until = addSeconds(tx.now, minuteSeconds) } = query;
      if (from >= until) throw Refusal.ofField("invalid_request", "from", "must be before until");
      return sellerStatement(tx, await sellerAt(tx, { external_id: externalId ?? "" }), { currency, from, until });
    });
  return [
    route(api.getStatement, ({ params, query }) => read(params.external_id, query)),
    route(api.getStatementCsv, ({ params, query }) => read(params.external_id, query).then(statementCsv)),
    route(api.sellerGetStatement, ({ seller, query }) => read(seller, query)),
    route(api.sellerGetStatementCsv, ({ seller, query }) => read(seller, query).then(statementCsv)),
  ];
}
