import * as api from "@moneyspine/contract/api";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { eraseCustomer, eraseGuest } from "./erase.ts";
import { exportCustomer, exportGuest } from "./export.ts";

export const privacyRoutes = (runtime: Runtime): Route[] => [
  route(api.exportCustomer, ({ params, caller }) => exportCustomer(runtime, params.external_id, caller)),
  atomicRoute(api.eraseCustomer, (tx, { params, body, caller }) =>
    eraseCustomer(tx, params.external_id, { ...body, actor: caller }),
  ),
  route(api.exportGuest, ({ body, caller }) => exportGuest(runtime, body.email, caller), { forReplay: () => null }),
  atomicRoute(api.eraseGuest, (tx, { body: { email, reason }, caller }) =>
    eraseGuest(tx, email, { reason, actor: caller }),
  ),
];
