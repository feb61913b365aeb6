import * as api from "@moneyspine/contract/api";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { eraseCustomer } from "./erase.ts";
import { exportCustomer } from "./export.ts";

export const privacyRoutes = (runtime: Runtime): Route[] => [
  route(api.exportCustomer, ({ params, caller }) => exportCustomer(runtime, params.external_id, caller)),
  atomicRoute(api.eraseCustomer, (tx, { params, body, caller }) =>
    eraseCustomer(tx, params.external_id, { ...body, actor: caller }),
  ),
];
