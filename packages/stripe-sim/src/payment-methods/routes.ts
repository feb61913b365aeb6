import { z } from "zod";
import { pageOf, pageParams } from "../api/paging.ts";
import { text } from "../api/params.ts";
import { noParams, retrieveRoute, route } from "../api/route.ts";
import { get } from "../world/world.ts";
import { detachCard } from "./cards.ts";
import { attachTestCard } from "./test-cards.ts";

export const paymentMethodRoutes = [
  retrieveRoute("payment_method"),
  route({
    method: "GET",
    path: "/v1/payment_methods",
    params: pageParams.extend({ customer: text(), type: text().optional() }),
    returns: { listOf: "payment_method" },
    // A detached card stays filed under its customer, and is left out because its field no longer matches.
    run: (world, { customer, type, ...paging }) =>
      pageOf(world, "payment_method", paging, {
        having: { customer: get(world, "customer", customer, "customer").id, type },
      }),
  }),
  route({
    method: "GET",
    path: "/v1/customers/:id/payment_methods",
    params: pageParams.extend({ type: text().optional() }),
    returns: { listOf: "payment_method" },
    run: (world, { type, ...paging }, id) => ({
      ...pageOf(world, "payment_method", paging, { having: { customer: get(world, "customer", id).id, type } }),
      url: `/v1/customers/${id}/payment_methods`,
    }),
  }),
  route({
    method: "POST",
    path: "/v1/payment_methods/:id/attach",
    params: z.strictObject({ customer: text() }),
    returns: "payment_method",
    run: (world, { customer }, id) => attachTestCard(world, id, customer),
  }),
  route({
    method: "POST",
    path: "/v1/payment_methods/:id/detach",
    params: noParams,
    returns: "payment_method",
    run: (world, _params, id) => detachCard(world, id),
  }),
];
