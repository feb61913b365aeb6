import { listParams, pageOf } from "../api/paging.ts";
import { text } from "../api/params.ts";
import { noParams, retrieveRoute, route } from "../api/route.ts";
import { linesOf } from "../payouts/pay-out.ts";
import { currencyCode } from "./currencies.ts";
import { balance } from "./funds.ts";

export const balanceRoutes = [
  route({ method: "GET", path: "/v1/balance", params: noParams, returns: null, run: balance }),
  retrieveRoute("balance_transaction"),
  route({
    method: "GET",
    path: "/v1/balance_transactions",
    params: listParams.extend({ currency: currencyCode, payout: text(), source: text(), type: text() }).partial(),
    returns: { listOf: "balance_transaction" },
    run: (world, { currency, payout, source, type, ...paging }) =>
      pageOf(world, "balance_transaction", paging, {
        among: payout ? linesOf(world, payout) : undefined,
        having: { source, type, currency },
      }),
  }),
];
