import * as api from "@moneyspine/contract/api";
import { atomicRoute, route, type Route } from "../http/route.ts";
import type { Store } from "../store.ts";
import { readMaintenance, setMaintenance } from "./maintenance.ts";

export const maintenanceRoutes = ({ db }: Store): Route[] => [
  route(api.getMaintenance, () => readMaintenance(db)),
  atomicRoute(api.setMaintenance, (tx, { body, caller }) => setMaintenance(tx, body, caller)),
];
