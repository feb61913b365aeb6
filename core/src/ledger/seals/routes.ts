import * as api from "@moneyspine/contract/api";
import { route, type Route } from "../../platform/http/route.ts";
import type { Store } from "../../platform/store.ts";
import { verifySeal } from "./checks.ts";
import { readSealHead } from "./seal.ts";

export const sealRoutes = (store: Store): Route[] => [
  route(api.getSealHead, () => readSealHead(store.db)),
  route(api.verifySeal, ({ query }) => verifySeal(store, query.head)),
];
