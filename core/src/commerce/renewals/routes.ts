import * as api from "@moneyspine/contract/api";
import type { Payments } from "../../payments/context.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import { subscriber } from "../subscriptions/subscription.ts";
import { setAutoRenewal } from "./consent.ts";
import { configureProvider, readProvider, testCapability } from "./provider.ts";

export function renewalRoutes(payments: Payments): Route[] {
  return [
    atomicRoute(api.setAutoRenewal, async (tx, { params, body, caller }) =>
      setAutoRenewal(tx, await subscriber(tx, params.id), params.id, body, caller),
    ),
    atomicRoute(api.buyerSetAutoRenewal, async (tx, { params, body, holder }) =>
      setAutoRenewal(tx, await subscriber(tx, params.id, holder), params.id, body, "buyer"),
    ),
    route(api.getProvider, () => readProvider(payments.db)),
    atomicRoute(api.configureProvider, (tx, { body, caller }) =>
      configureProvider(payments.settings, tx, body, caller),
    ),
    route(api.testProvider, ({ body, caller }) => testCapability(payments, body.customer, caller)),
  ];
}
