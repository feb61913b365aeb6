import { listRoute, retrieveRoute } from "../api/route.ts";

export const fraudWarningRoutes = [
  retrieveRoute("radar.early_fraud_warning"),
  listRoute("radar.early_fraud_warning", ["charge", "payment_intent"]),
];
