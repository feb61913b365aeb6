import { route, type Route } from "../platform/http/route.ts";
import type { Runtime } from "../stripe/runtime.ts";
import { reports } from "./catalogue.ts";
import { toCsv } from "./spreadsheet.ts";

export const reportRoutes = (runtime: Runtime): Route[] =>
  Object.values(reports).flatMap((listing) => [
    route(listing.json, async ({ query }) => (await listing.read(runtime, runtime.settings, query)).report),
    route(listing.csv, async ({ query }) =>
      toCsv((await listing.read(runtime, runtime.settings, query)).rows, runtime.settings.BUSINESS_TIME_ZONE),
    ),
  ]);
