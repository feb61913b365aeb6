import * as api from "@moneyspine/contract/api";
import { route, type Route } from "../../platform/http/route.ts";
import type { ConfiguredStore } from "../../platform/store.ts";
import { listAccounts, readAccount, trialBalance } from "./balances.ts";
import { listEntries, listTransactions } from "./journal.ts";

export function ledgerRoutes(store: ConfiguredStore): Route[] {
  const { db } = store;
  return [
    route(api.listLedgerAccounts, ({ query }) => listAccounts(db, query)),
    route(api.getLedgerAccount, ({ params, query }) => readAccount(db, params.id, query)),
    route(api.listLedgerEntries, ({ params, query }) =>
      listEntries(store.db, params.id, query, store.settings.BUSINESS_TIME_ZONE),
    ),
    route(api.listLedgerTransactions, ({ query }) => listTransactions(store, query)),
    route(api.getTrialBalance, ({ query }) => trialBalance(db, query)),
  ];
}
