import * as api from "@moneyspine/contract/api";
import { route, type Route } from "../../platform/http/route.ts";
import type { ConfiguredStore } from "../../platform/store.ts";
import { closeBooks, listCloses } from "./close.ts";
import { readOpenItems } from "./open-items.ts";

export function closeRoutes(store: ConfiguredStore): Route[] {
  const timeZone = store.settings.BUSINESS_TIME_ZONE;
  return [
    route(api.closeBooks, ({ body, caller }) => closeBooks(store, body, timeZone, caller)),
    route(api.listBooksCloses, async () => ({ data: await listCloses(store.db) })),
    route(api.getOpenItems, ({ query }) => store.snapshot((tx) => readOpenItems(tx, query.through, timeZone))),
  ];
}
