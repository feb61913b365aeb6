import * as api from "@moneyspine/contract/api";
import { customerOf } from "../../platform/auth/buyer-tokens.ts";
import { route, type Route } from "../../platform/http/route.ts";
import type { Store } from "../../platform/store.ts";
import { readEntitlement } from "./entitlement.ts";

export const entitlementRoutes = (store: Store): Route[] => [
  route(api.getEntitlement, ({ params }) => readEntitlement(store, params.external_id)),
  route(api.buyerGetEntitlement, ({ holder }) => readEntitlement(store, customerOf(holder))),
];
