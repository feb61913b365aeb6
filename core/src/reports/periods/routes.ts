import * as api from "@moneyspine/contract/api";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { closeBooks, listCloses } from "./close.ts";

export const closeRoutes = ({ db, settings }: Runtime): Route[] => [
  atomicRoute(api.closeBooks, (tx, { body, caller }) => closeBooks(tx, body, settings.BUSINESS_TIME_ZONE, caller)),
  route(api.listBooksCloses, async () => ({ data: await listCloses(db) })),
];
