import { z } from "zod";
import { listParams, pageOf } from "../api/paging.ts";
import { email, integer, metadata, text } from "../api/params.ts";
import { noParams, route } from "../api/route.ts";
import { currencyCode } from "../balance/currencies.ts";
import { get } from "../world/world.ts";
import { adjustCustomerBalance } from "./balance.ts";
import { createCustomer } from "./create.ts";
import { deleteCustomer, isDeleted, liveCustomer, tombstone } from "./delete.ts";

export const customerRoutes = [
  route({
    method: "GET",
    path: "/v1/customers",
    params: listParams,
    returns: { listOf: "customer" },
    run: (world, params) => pageOf(world, "customer", params, { matches: ({ id }) => !isDeleted(world, id) }),
  }),
  route({
    method: "GET",
    path: "/v1/customers/:id",
    params: noParams,
    returns: "customer",
    run: (world, _params, id) => (isDeleted(world, id) ? tombstone(id) : get(world, "customer", id)),
  }),
  route({
    method: "DELETE",
    path: "/v1/customers/:id",
    params: noParams,
    returns: "customer",
    run: (world, _params, id) => deleteCustomer(world, id),
  }),
  route({
    method: "GET",
    path: "/v1/customers/:id/balance_transactions",
    params: listParams,
    returns: { listOf: "customer_balance_transaction" },
    run: (world, params, id) => ({
      ...pageOf(world, "customer_balance_transaction", params, { having: { customer: liveCustomer(world, id).id } }),
      url: `/v1/customers/${id}/balance_transactions`,
    }),
  }),
  route({
    method: "POST",
    path: "/v1/customers/:id/balance_transactions",
    params: z.strictObject({
      amount: integer(),
      currency: currencyCode,
      description: text().optional(),
      metadata: metadata.optional(),
    }),
    returns: "customer_balance_transaction",
    run: adjustCustomerBalance,
  }),
  route({
    method: "POST",
    path: "/v1/customers",
    params: z
      .strictObject({
        description: text(),
        email,
        metadata,
        name: text(256),
        phone: text(20),
        preferred_locales: z.array(text()),
      })
      .partial(),
    returns: "customer",
    run: createCustomer,
  }),
];
