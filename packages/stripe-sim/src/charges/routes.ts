import { listRoute, retrieveRoute } from "../api/route.ts";

export const chargeRoutes = [
  retrieveRoute("charge"),
  listRoute("charge", ["payment_intent", "transfer_group", "customer"]),
];
