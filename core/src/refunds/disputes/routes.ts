import * as api from "@moneyspine/contract/api";
import { route, type Route } from "../../platform/http/route.ts";
import type { Store } from "../../platform/store.ts";
import { listDisputes } from "./dispute.ts";

export const disputeRoutes = ({ db }: Store): Route[] => [
  route(api.listDisputes, ({ query }) => listDisputes(db, query)),
];
