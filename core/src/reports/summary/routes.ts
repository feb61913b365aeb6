import * as api from "@moneyspine/contract/api";
import { route, type Route } from "../../platform/http/route.ts";
import type { ConfiguredStore } from "../../platform/store.ts";
import { summaryJournalFile } from "./files.ts";
import { summaryJournal } from "./journal.ts";

export const summaryJournalRoutes = (store: ConfiguredStore): Route[] => [
  route(api.getSummaryJournal, ({ query }) =>
    store.snapshot((tx) => summaryJournal(tx, query, store.settings.BUSINESS_TIME_ZONE)),
  ),
  route(api.getSummaryJournalCsv, ({ query }) => summaryJournalFile(store, store.settings, query)),
];
