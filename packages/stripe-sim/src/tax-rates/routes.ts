import { listRoute, retrieveRoute, route } from "../api/route.ts";
import { createTaxRate, taxRateParams } from "./create.ts";

export const taxRateRoutes = [
  retrieveRoute("tax_rate"),
  listRoute("tax_rate"),
  route({
    method: "POST",
    path: "/v1/tax_rates",
    params: taxRateParams,
    returns: "tax_rate",
    run: (world, params) => createTaxRate(world, params),
  }),
];
