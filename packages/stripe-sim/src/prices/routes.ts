import { z } from "zod";
import { listParams, pageOf } from "../api/paging.ts";
import { boolean, text } from "../api/params.ts";
import { retrieveRoute, route } from "../api/route.ts";
import { currencyCode } from "../balance/currencies.ts";

export const priceRoutes = [
  retrieveRoute("price"),
  route({
    method: "GET",
    path: "/v1/prices",
    params: listParams
      .extend({ active: boolean, currency: currencyCode, product: text(), type: z.enum(["one_time", "recurring"]) })
      .partial(),
    returns: { listOf: "price" },
    run: (world, { active, currency, product, type, ...paging }) =>
      pageOf(world, "price", paging, {
        having: { product, currency, type },
        matches: (price) => price.active === (active ?? true),
      }),
  }),
  retrieveRoute("product"),
  route({
    method: "GET",
    path: "/v1/products",
    params: listParams.extend({ active: boolean }).partial(),
    returns: { listOf: "product" },
    run: (world, { active, ...paging }) =>
      pageOf(world, "product", paging, { matches: (product) => active === undefined || product.active === active }),
  }),
];
