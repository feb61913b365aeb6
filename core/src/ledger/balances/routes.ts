import * as api from "@moneyspine/contract/api";
import { route, type Route } from "../../platform/http/route.ts";
import type { Store } from "../../platform/store.ts";
import { listAccounts, readAccount, trialBalance } from "./balances.ts";
import { listEntries, listTransactions } from "./journal.ts";

export function ledgerRoutes({ db }: Store): Route[] {
  return [
    route(api.listLedgerAccounts, ({ query }) => listAccounts(db, query)),
    route(api.getLedgerAccount, ({ params, query }) => readAccount(db, params.id, query)),
    route(api.listLedgerEntries, ({ params, query }) => listEntries(db, params.id, query)),
    route(api.listLedgerTransactions, ({ query }) => listTransactions(db, query)),
    route(api.getTrialBalance, ({ query }) => trialBalance(db, query)),
  ];
}
