import { retrieveRoute } from "../api/route.ts";

export const taxRateRoutes = [retrieveRoute("tax_rate")];
