import * as api from "@moneyspine/contract/api";
import { route, type Route } from "../../platform/http/route.ts";
import type { ConfiguredStore } from "../../platform/store.ts";
import { listDisputes } from "./dispute.ts";

export const disputeRoutes = (store: ConfiguredStore): Route[] => [
  route(api.listDisputes, ({ query }) => listDisputes(store, query)),
];
