import type Stripe from "stripe";
import { pageOf } from "../api/paging.ts";
import { noParams, retrieveRoute, route } from "../api/route.ts";
import { cancelOnRequest } from "./cancel.ts";
import { subscriptionListParams, updateParams } from "./params.ts";
import { itemOf } from "./period.ts";
import { updateSubscription } from "./update.ts";

const path = "/v1/subscriptions";

function hasStatus({ status }: Stripe.Subscription, wanted: string | undefined): boolean {
  if (wanted === undefined) return status !== "canceled";
  return wanted === "all" || status === (wanted === "ended" ? "canceled" : wanted);
}

export const subscriptionRoutes = [
  retrieveRoute("subscription"),
  route({
    method: "GET",
    path,
    params: subscriptionListParams,
    returns: { listOf: "subscription" },
    run: (world, { customer, price, status, ...paging }) =>
      pageOf(world, "subscription", paging, {
        having: { customer },
        matches: (subscription) =>
          hasStatus(subscription, status) && (!price || itemOf(subscription).price.id === price),
      }),
  }),
  route({
    method: "POST",
    path: `${path}/:id`,
    params: updateParams,
    returns: "subscription",
    run: updateSubscription,
  }),
  route({
    method: "DELETE",
    path: `${path}/:id`,
    params: noParams,
    returns: "subscription",
    run: (world, _params, id) => cancelOnRequest(world, id),
  }),
];
