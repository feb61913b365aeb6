import * as api from "@moneyspine/contract/api";
import { auditRecords } from "@moneyspine/db";
import { byId, olderThan, toPage } from "../../platform/database/paging.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import type { ConfiguredStore } from "../../platform/store.ts";
import { postManualEntry, readManualEntries } from "./entry.ts";

export const manualEntryRoutes = ({ db, settings }: ConfiguredStore): Route[] => [
  atomicRoute(api.createManualEntry, (tx, { body, caller }) =>
    postManualEntry(tx, body, { actor: caller, timeZone: settings.BUSINESS_TIME_ZONE }),
  ),
  route(api.listManualEntries, async ({ query: { cursor, limit } }) =>
    toPage(await readManualEntries(db, olderThan(auditRecords.subjectId, cursor), limit + 1), limit, byId),
  ),
];
