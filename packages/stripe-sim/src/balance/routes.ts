import { hasFields, listParams, pageOf } from "../api/paging.ts";
import { text } from "../api/params.ts";
import { noParams, retrieveRoute, route } from "../api/route.ts";
import { currencyCode } from "./currencies.ts";
import { balance } from "./transactions.ts";

export const balanceRoutes = [
  route({ method: "GET", path: "/v1/balance", params: noParams, returns: null, run: balance }),
  retrieveRoute("balance_transaction"),
  route({
    method: "GET",
    path: "/v1/balance_transactions",
    params: listParams.extend({ currency: currencyCode, source: text(), type: text() }).partial(),
    returns: { listOf: "balance_transaction" },
    run: (world, { currency, source, type, ...paging }) =>
      pageOf(world, "balance_transaction", paging, (transaction) => hasFields(transaction, { currency, source, type })),
  }),
];
