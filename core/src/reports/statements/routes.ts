import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { sellerAt } from "../../marketplace/sellers/seller.ts";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { route, type Call, type Route } from "../../platform/http/route.ts";
import type { Store } from "../../platform/store.ts";
import { sellerStatement, statementCsv } from "./statement.ts";

export function statementRoutes({ snapshot }: Store): Route[] {
  const read = ({ params, query }: Pick<Call<typeof api.getStatement>, "params" | "query">) =>
    snapshot(async (tx) => {
      // Stripe dates its balance transactions by its own clock, which may be a little ahead.
      const { currency, from = new Date(0), until = addSeconds(tx.now, minuteSeconds) } = query;
      if (from >= until) throw Refusal.ofField("invalid_request", "from", "must be before until");
      return sellerStatement(tx, await sellerAt(tx, params), { currency, from, until });
    });
  return [route(api.getStatement, read), route(api.getStatementCsv, async (call) => statementCsv(await read(call)))];
}
