import * as api from "@moneyspine/contract/api";
import { resolvePeriod } from "../../ledger/periods/period.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import type { ConfiguredStore } from "../../platform/store.ts";
import { ratesIn, setExchangeRate } from "./rates.ts";

export const exchangeRateRoutes = ({ db, clock, settings }: ConfiguredStore): Route[] => [
  atomicRoute(api.setExchangeRate, (tx, { body, caller }) => setExchangeRate(tx, body, caller)),
  route(api.listExchangeRates, async ({ query }) => ({
    data: await ratesIn(db, await resolvePeriod(db, query, settings.BUSINESS_TIME_ZONE, clock.now())),
  })),
];
